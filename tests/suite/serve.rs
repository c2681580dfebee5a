use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::*;

fn ask(served: &Served, start: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", served.port)).unwrap();
    let headers = headers.replace("PORT", &served.port.to_string());
    stream.write_all(format!("{start} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer).into_owned()
}

const OWN: &str = "Host: localhost:PORT";

#[test]
fn it_answers_only_to_its_own_host_and_origin_and_reads_no_file() {
    let here = Sandbox::with(&[("hero.toml", &character("Hero", [12; 7], ""))]);
    let served = here.serve("serve --port 0 --no-pdf");
    for (start, headers, status) in [
        ("GET /", OWN, "200"),
        ("GET /", "Host: example.org:PORT", "403"),
        ("GET /hero.toml", OWN, "404"),
        ("GET /../hero.toml", OWN, "404"),
        ("GET /engine/kit.bin", "Host: localhost:PORT\r\nOrigin: http://localhost:PORT", "200"),
        ("GET /engine/kit.bin", "Host: localhost:PORT\r\nOrigin: http://example.org", "403"),
        ("GET /service-worker.js", OWN, "404"),
        ("POST /", OWN, "405"),
    ] {
        assert_eq!(&ask(&served, start, headers)[9..12], status, "{start} {headers}");
    }
}

#[test]
fn what_is_missing_leaves_a_notice_in_the_preview_and_none_in_the_site() {
    let page = "![[map.png]]\n\nSee [[Nobody]].\n\n![[table:nothing]]\n\n![[b#Nowhere]]\n\n![[b#Hush]] ![[gm/plot]]";
    let here = Sandbox::with(&[("a.md", page), ("b.md", "> [!gm]\n> ## Hush")]);
    let shown = ask(&here.serve("serve --port 0 --no-pdf --content ."), "GET /campaign/a.html", OWN);
    holds(
        &shown,
        &[
            "a.md:1: the picture “map.png”",
            "a.md:3: nothing is written",
            "a.md:5: unknown table",
            "a.md:7: “b” has no “Nowhere”",
        ],
    );
    lacks(&shown, &["Hush", "plot"]);
    here.run("site --no-pdf --content .");
    lacks(&here.read("output/site/campaign/a.html"), &["notice", "a.md"]);
}
