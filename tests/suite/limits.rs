use crate::support::*;

/// On Linux the run has 512 MB of data, and two seconds of processor time.
fn refuses(here: &Sandbox, line: &str, expected: &str) {
    let mut command = here.command(line);
    if cfg!(target_os = "linux") {
        command = std::process::Command::new("/bin/sh");
        command
            .args(["-c", "ulimit -v 524288 && ulimit -t 2 && exec \"$@\"", "sh", PROGRAM])
            .args(words(line))
            .current_dir(here.path(""))
            .env("RAYON_NUM_THREADS", "2");
    }
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{line} gave {}", output.status);
    holds(&String::from_utf8_lossy(&output.stderr), &[expected]);
}

#[test]
fn each_limit_is_refused_by_name_with_little_work() {
    let chain = |depth: usize, times: usize| {
        (0..depth)
            .map(|at| format!("## T{at}\n- {}\n\n", format!("{{@T{}}}", at + 1).repeat(times)))
            .collect::<String>()
            + &format!("## T{depth}\n- end")
    };
    let here = Sandbox::with(&[("deep.md", &chain(40, 1)), ("fine.md", &chain(30, 1)), ("wide.md", &chain(20, 3))]);
    here.write("c/huge.md", vec![b'a'; (16 << 20) + 1]);
    here.write(
        "plan.toml",
        "[[scene]]\ntitle = \"A\"\nentries = [{ kind = \"npc\", count = 60000 }, { kind = \"npc\", count = 60000 }]",
    );
    refuses(&here, "npc -n 100001", "100,000");
    refuses(&here, "npc -n 201 --fillable -o a.pdf", "200");
    refuses(&here, "prep plan.toml", "100,000");
    refuses(&here, "roll 10001D6", "10,000");
    refuses(&here, "roll deep.md#T0", "32");
    refuses(&here, "roll wide.md#T0", "10,000");
    refuses(&here, "roll c/huge.md", "16 MiB");
    refuses(&here, "site --content c", "16 MiB");
    refuses(&here, "odds 10000D1000", "limit");
    assert_eq!(here.one("roll fine.md#T0")["text"], "end");
    assert_eq!(here.one("roll 10000D1")["roll"], 10_000);
}
