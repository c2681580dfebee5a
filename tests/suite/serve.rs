use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::*;

fn ask(served: &Served, start: &str, headers: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", served.port)).unwrap();
    let headers = headers.replace("PORT", &served.port.to_string());
    let length =
        if headers.contains("Content-Length") { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
    stream.write_all(format!("{start} HTTP/1.1\r\n{headers}\r\n{length}\r\n{body}").as_bytes()).unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer).into_owned()
}

const OWN: &str = "Host: localhost:PORT";

#[test]
fn it_answers_only_to_its_own_host_and_origin_and_reads_no_file() {
    let here = Sandbox::with(&[("hero.toml", &character("Hero", [12; 7], ""))]);
    let served = here.serve("serve --port 0 --no-pdf");
    let roll = |options: &str| format!(r#"{{"kind":"demon","edition":"classic","count":"1","options":{{{options}}}}}"#);
    for (start, headers, body, status) in [
        ("GET /", OWN, String::new(), "200"),
        ("GET /", "Host: example.org:PORT", String::new(), "403"),
        ("GET /hero.toml", OWN, String::new(), "404"),
        ("GET /../hero.toml", OWN, String::new(), "404"),
        ("POST /api/roll", "Host: localhost:PORT\r\nOrigin: http://localhost:PORT", roll(""), "200"),
        ("POST /api/roll", "Host: localhost:PORT\r\nOrigin: http://example.org", roll(""), "403"),
        ("POST /api/roll", OWN, roll(r#""Summoner":"hero.toml""#), "422"),
        ("POST /api/roll", OWN, roll("").replace("\"1\"", "\"201\""), "422"),
        ("POST /api/roll", "Host: localhost:PORT\r\nContent-Length: 99999999", String::new(), "413"),
    ] {
        assert_eq!(&ask(&served, start, headers, &body)[9..12], status, "{start} {headers} {body}");
    }
}

#[test]
fn the_page_rolls_what_its_command_would() {
    let here = Sandbox::new();
    let served = here.serve("serve --port 0 --no-pdf");
    let answer = ask(
        &served,
        "POST /api/roll",
        OWN,
        r#"{"kind":"npc","edition":"elric","count":"2","options":{"age":"40","set":["STR=17"],"pc":true}}"#,
    );
    let rolled: serde_json::Value = serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap();
    let by_command = here.json(text(&rolled["command"]).strip_prefix("runescribe ").unwrap());
    assert_eq!([&by_command[1]["name"], &by_command[1]["age"]], [&rolled["cards"][1]["name"], &40.into()]);
}

#[test]
fn what_is_missing_leaves_a_notice_in_the_preview_and_none_in_the_site() {
    let page = "![[map.png]]\n\nSee [[Nobody]].\n\n![[table:nothing]]\n\n![[b#Nowhere]]\n\n![[b#Hush]] ![[gm/plot]]";
    let here = Sandbox::with(&[("a.md", page), ("b.md", "> [!gm]\n> ## Hush")]);
    let shown = ask(&here.serve("serve --port 0 --no-pdf --content ."), "GET /campaign/a.html", OWN, "");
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
