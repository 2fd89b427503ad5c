//! Using a page in Chromium or Firefox. It is served in a frame, which a script can resize, reload and send back.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::{Value, json};

use super::chromium;
use crate::folder::Folder;

/// Opens a page at a `#` address and performs `actions`, which `driver.js` describes.
/// Gives what was in view at first, then after each action.
pub fn visit<const N: usize>(page: &str, address: &str, actions: [&str; N]) -> (Value, [Value; N]) {
    let driver = format!(
        "<!DOCTYPE html><meta charset=utf-8><iframe width=1280 height=800></iframe>\
         <script type=module>const [address, actions] = {};\n{}</script>",
        json!([address, actions[..]]),
        include_str!("driver.js")
    );
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let (sender, reports) = mpsc::channel();
    let site = Site { driver, page: page.to_owned(), reports: sender };
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let site = site.clone();
            thread::spawn(move || site.answer(&stream));
        }
    });

    let folder = Folder::new();
    let mut command = browser(&folder, port);
    command.arg(format!("http://127.0.0.1:{port}/")).stdout(Stdio::null()).stderr(Stdio::null());
    let mut browser = command.spawn().unwrap_or_else(|error| panic!("name a browser in CHROMIUM or FIREFOX: {error}"));
    let report = reports.recv_timeout(Duration::from_mins(3));
    browser.kill().unwrap();
    browser.wait().unwrap();

    let seen: Value = serde_json::from_str(&report.unwrap_or_else(|_| panic!("the browser did not finish"))).unwrap();
    assert_eq!(seen["errors"], json!([]));
    let (first, later) = seen["views"].as_array().unwrap().split_first().unwrap();
    (first.clone(), later.to_vec().try_into().unwrap())
}

/// The test's server is also the browser's proxy, so that the browser reaches nothing else.
fn browser(folder: &Folder, port: u16) -> Command {
    let Some(firefox) = env::var_os("FIREFOX") else {
        let mut command = chromium::command(folder);
        command.arg(format!("--proxy-server=127.0.0.1:{port}"));
        return command;
    };
    let set = |name: &str, value: Value| format!("user_pref(\"network.proxy.{name}\", {value});\n");
    let proxy = |scheme: &str| set(scheme, json!("127.0.0.1")) + &set(&format!("{scheme}_port"), json!(port));
    let preferences = [set("type", json!(1)), set("failover_direct", json!(false)), proxy("http"), proxy("ssl")];
    fs::write(folder.path("user.js"), preferences.concat()).unwrap();
    let mut command = folder.command(firefox);
    command.args(["--headless", "--no-remote", "--profile"]).arg(folder.path("")).env("HOME", folder.path(""));
    command
}

#[derive(Clone)]
struct Site {
    driver: String,
    page: String,
    reports: Sender<String>,
}

impl Site {
    fn answer(&self, mut stream: &TcpStream) -> io::Result<()> {
        let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
        let head: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        let (status, body) = match head.first().and_then(|request| request.split(' ').nth(1)) {
            Some("/") => ("200 OK", self.driver.as_str()),
            Some("/page") => ("200 OK", self.page.as_str()),
            Some("/seen") => return self.reports.send(lines.next().unwrap_or_default()).map_err(io::Error::other),
            _ => ("404 Not Found", ""),
        };
        write!(stream, "HTTP/1.0 {status}\r\nContent-Type: text/html\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    }
}
