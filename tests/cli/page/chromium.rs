//! Using a page in headless Chromium.

use std::time::Duration;
use std::{env, fs};

use serde_json::{Value, json};

use super::data;
use crate::folder::Folder;

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // The page's timers run without real waiting, and the result is printed after them.
    "--virtual-time-budget=60000",
    "--dump-dom",
];

/// Opens a page at a `#` address and performs `actions`, which `driver.js` describes.
/// Gives what was in view at first, then after each action.
pub fn visit<const N: usize>(page: &str, address: &str, actions: [&str; N]) -> (Value, [Value; N]) {
    let driver =
        format!("<script type=module>const actions = {};\n{}</script>", json!(actions[..]), include_str!("driver.js"));
    let seen = open(&(page.to_owned() + &driver), address);
    assert_eq!(seen["errors"], json!([]));
    let (first, later) = seen["views"].as_array().unwrap().split_first().unwrap();
    (first.clone(), later.to_vec().try_into().unwrap())
}

/// What the body of a function returns once a page's own code has run.
#[cfg(unix)]
pub fn evaluate(page: &str, code: &str) -> Value {
    let script = format!(
        "<script type=module>const seen = document.createElement('script');
         seen.type = 'application/json'; seen.id = 'seen';
         seen.textContent = JSON.stringify((() => {{ {code} }})()).replaceAll('<', '\\u003c');
         document.body.append(seen);</script>"
    );
    open(&(page.to_owned() + &script), "")
}

/// The data in the element `seen`, which a script in the page makes.
fn open(page: &str, address: &str) -> Value {
    let folder = Folder::new().with("page.html", page);
    fs::create_dir(folder.path("profile")).unwrap();

    let mut command = folder.command(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    command.args(FLAGS).arg("--window-size=1280,800").arg("--user-data-dir=profile");
    if is_root(&folder) {
        command.arg("--no-sandbox");
    }
    command.arg(format!("file://{}{address}", folder.path("page.html").display()));
    let output = assert_cmd::Command::from_std(command).timeout(Duration::from_mins(2)).output();
    let output = output.unwrap_or_else(|error| panic!("put `chromium` on PATH, or name it in CHROMIUM: {error}"));
    let dom = String::from_utf8(output.stdout).unwrap();
    assert!(dom.contains("id=\"seen\""), "Chromium did not finish:\n{}", String::from_utf8_lossy(&output.stderr));

    data(&dom, "seen")
}

/// Chromium's sandbox does not start for root.
#[cfg(unix)]
fn is_root(folder: &Folder) -> bool {
    std::os::unix::fs::MetadataExt::uid(&fs::metadata(folder.path("page.html")).unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &Folder) -> bool {
    false
}
