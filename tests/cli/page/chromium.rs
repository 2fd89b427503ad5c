//! Using a page in headless Chromium.

use std::env;
use std::process::Command;

use crate::folder::Folder;

const FLAGS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// Headless Chromium, with a new profile in `folder`.
pub fn command(folder: &Folder) -> Command {
    let mut command = folder.command(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    command.args(FLAGS).arg("--window-size=1280,800").arg("--user-data-dir=profile");
    if is_root(folder) {
        command.arg("--no-sandbox");
    }
    command
}

/// What the body of a function returns once a page's own code has run.
#[cfg(unix)]
pub fn evaluate(page: &str, code: &str) -> serde_json::Value {
    let script = format!(
        "<script type=module>const seen = document.createElement('script');
         seen.type = 'application/json'; seen.id = 'seen';
         seen.textContent = JSON.stringify((() => {{ {code} }})()).replaceAll('<', '\\u003c');
         document.body.append(seen);</script>"
    );
    open(&(page.to_owned() + &script))
}

/// The data in the element `seen`, which a script in the page makes.
#[cfg(unix)]
fn open(page: &str) -> serde_json::Value {
    let folder = Folder::new().with("page.html", page);
    let mut command = command(&folder);
    // The page's timers run without real waiting, and the result is printed after them.
    command.args(["--virtual-time-budget=60000", "--dump-dom"]);
    command.arg(format!("file://{}", folder.path("page.html").display()));
    let output = assert_cmd::Command::from_std(command).timeout(std::time::Duration::from_mins(2)).output();
    let output = output.unwrap_or_else(|error| panic!("put `chromium` on PATH, or name it in CHROMIUM: {error}"));
    let dom = String::from_utf8(output.stdout).unwrap();
    assert!(dom.contains("id=\"seen\""), "Chromium did not finish:\n{}", String::from_utf8_lossy(&output.stderr));

    super::data(&dom, "seen")
}

/// Chromium's sandbox does not start for root.
#[cfg(unix)]
fn is_root(folder: &Folder) -> bool {
    std::os::unix::fs::MetadataExt::uid(&std::fs::metadata(folder.path("")).unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &Folder) -> bool {
    false
}
