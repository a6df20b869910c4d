use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::Duration,
};

use botscope_api::{Client, Remote, SessionState};
use botscope_trace::{Reader, TRACE_FILE};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::run::{Desk, wait_until, words};

/// `botscope serve`. Dropping it is `kill -9`.
pub struct Serving {
    process: Child,
    pub url: String,
}

impl Serving {
    pub fn start(desk: &Desk, data: &str) -> Self {
        Self::of(desk.command(&["serve", "--data", data, "--listen", "127.0.0.1:0"]))
    }

    fn of(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(process.stderr.take().unwrap());
        // This way it is shown only when a test fails.
        thread::spawn(move || log.lines().map_while(Result::ok).for_each(|line| eprintln!("{line}")));
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().expect("it starts").unwrap();
        Self { process, url }
    }

    fn session(&self, desk: &Desk, recording: &str) -> Remote {
        Client::new(&self.url)
            .unwrap()
            .session(&Reader::open(desk.path(recording)).unwrap().header().id)
            .unwrap()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// The name and bytes of each file of a recording, with the trace first.
fn files_of(desk: &Desk, recording: &str) -> Vec<(String, Vec<u8>)> {
    let videos =
        botscope_video::video_files(&desk.path(recording)).unwrap().into_iter().map(|it| (it.name, it.path));
    let files = [(TRACE_FILE.to_owned(), desk.path(recording).join(TRACE_FILE))].into_iter().chain(videos);
    files.map(|(name, path)| (name, fs::read(path).unwrap())).collect()
}

fn stored_files(session: &Remote) -> Vec<(String, Vec<u8>)> {
    let fetch = |file: botscope_api::StoredFile| {
        (file.name.clone(), session.fetch(&file.name, 0..file.bytes).unwrap())
    };
    session.files().unwrap().into_iter().map(fetch).collect()
}

/// Sends a file in small chunks from where it was last acknowledged, round and round, until the server dies.
fn send_until_killed(
    session: &Remote,
    (name, bytes): &(String, Vec<u8>),
    acknowledged: &AtomicU64,
    seed: u64,
) {
    let (mut random, mut offset) =
        (ChaCha8Rng::seed_from_u64(seed), acknowledged.load(Ordering::Relaxed) as usize);
    loop {
        let end = bytes.len().min(offset + random.random_range(1..bytes.len() / 50));
        match session.send(name, offset as u64, &bytes[offset..end], false) {
            Ok(stored) => acknowledged.store(stored.bytes, Ordering::Relaxed),
            Err(error) => return assert_eq!(error.status(), None, "{error}"),
        }
        offset = end % bytes.len();
    }
}

#[test]
fn twenty_kills_during_uploads_lose_nothing() {
    const KILLS: u64 = 20;
    let (desk, names) = (Desk::new(), ["jam", "snagged", "filmed"]);
    desk.run(&["record", "--out", "jam", "--seconds", "90", "--fault", "jam", "--no-video"]);
    desk.run(&["record", "--out", "snagged", "--seconds", "90", "--fault", "snagged", "--no-video"]);
    desk.run(&["record", "--out", "filmed", "--seconds", "20", "--size", "160x90", "--rate", "5"]);
    let files = Vec::from_iter(
        names.iter().flat_map(|name| files_of(&desk, name).into_iter().map(move |it| (*name, it))),
    );
    let acknowledged = Vec::from_iter(files.iter().map(|_| AtomicU64::new(0)));
    let share = |at: usize| acknowledged[at].load(Ordering::Relaxed) as f64 / files[at].1.1.len() as f64;

    let mut server = Serving::start(&desk, "data");
    for ((name, (_, trace)), acknowledged) in
        files.iter().zip(&acknowledged).filter(|it| it.0.1.0 == TRACE_FILE)
    {
        let header = botscope_trace::block::scan(trace, 0);
        let botscope_trace::block::Scan::Block(header) = header else { panic!("{header:?}") };
        let sent = server.session(&desk, name).send(TRACE_FILE, 0, &trace[..header.end() as usize], false);
        acknowledged.store(sent.unwrap().bytes, Ordering::Relaxed);
    }
    let (mut random, start) = (ChaCha8Rng::seed_from_u64(8), share(0));
    for kill in 0..KILLS {
        let moment = start + (1.0 - start) * (kill as f64 + random.random::<f64>()) / KILLS as f64;
        let sessions = Vec::from_iter(files.iter().map(|(name, _)| server.session(&desk, name)));
        thread::scope(|scope| {
            for ((session, (_, file)), acknowledged) in sessions.iter().zip(&files).zip(&acknowledged) {
                let seed = random.random();
                scope.spawn(move || send_until_killed(session, file, acknowledged, seed));
            }
            let started = std::time::Instant::now();
            while share(0) < moment && started.elapsed() < Duration::from_secs(60) {
                thread::sleep(Duration::from_micros(200));
            }
            thread::sleep(Duration::from_micros(random.random_range(0..4000)));
            drop(server);
        });
        server = Serving::start(&desk, "data");
        for ((name, (file, bytes)), acknowledged) in files.iter().zip(&acknowledged) {
            let stored = stored_files(&server.session(&desk, name))
                .into_iter()
                .find(|it| it.0 == *file)
                .unwrap_or_default()
                .1;
            assert!(
                stored.len() as u64 >= acknowledged.load(Ordering::Relaxed) && bytes.starts_with(&stored),
                "kill {kill}: {name}"
            );
        }
    }

    let calm = Serving::start(&desk, "calm");
    for name in names {
        let [killed, calm] =
            [&server, &calm].map(|server| desk.run(&["upload", name, "--server", &server.url]));
        let [killed, calm] = [killed, calm].map(|url| Remote::at(&url).unwrap());
        assert!(stored_files(&killed) == files_of(&desk, name), "{name}");
        assert_eq!(killed.get().unwrap(), calm.get().unwrap());
        for list in ["incidents", "events", "decisions", "spans"] {
            let route = format!("/sessions/{}/{list}", calm.get().unwrap().summary.id);
            assert!(
                killed.client().all::<Value>(&route, ()).unwrap()
                    == calm.client().all::<Value>(&route, ()).unwrap(),
                "{name}: {list}"
            );
        }
    }
}

#[test]
fn every_command_takes_a_sessions_url() {
    let desk = Desk::new();
    let server = Serving::start(&desk, "data");
    let printed = desk.run(&words(&format!(
        "record --out match --seconds 20 --fault navmesh-mismatch --size 160x90 --rate 5 --upload {}",
        server.url
    )));
    let url = printed.lines().last().unwrap();
    assert_eq!(desk.run(&["upload", "match", "--server", &server.url]).trim(), url);
    assert!(stored_files(&Remote::at(url).unwrap()) == files_of(&desk, "match"));

    assert_eq!(desk.json(&["info", url, "--json"]), desk.json(&["info", "match", "--json"]));
    assert!(desk.run(&["export", url, "-o", "-"]) == desk.run(&["export", "match", "-o", "-"]));
    assert!(!desk.causes(url).is_empty() && desk.causes(url) == desk.causes("match"));
    desk.run(&["clip", url, "--keep", "2-4", "-o", "clip.mp4"]);
    assert_eq!(crate::marked::times(&desk.path("clip.mp4")).len(), 10);
    assert!(desk.error(&["info", &format!("{}/sessions/absent", server.url)]).contains("no session"));

    desk.run(&["backup", "--data", "data", "--out", "copy"]);
    assert!(stored_files(&Serving::start(&desk, "copy").session(&desk, "match")) == files_of(&desk, "match"));
}

#[test]
fn a_server_that_was_down_gets_everything_when_it_returns() {
    let desk = Desk::new();
    let url = Serving::start(&desk, "data").url.clone();
    let mut import = desk.command(&["import", "-", "--out", "match", "--upload", &url]);
    let mut import =
        import.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = import.stdin.take().unwrap();
    writeln!(pipe, r#"{{"botscope": 1, "tick_hz": 10}}"#).unwrap();
    let mut play = |frames: std::ops::Range<u32>| {
        frames.for_each(|frame| writeln!(pipe, r#"{{"frame": {frame}}}"#).unwrap())
    };
    play(0..5);
    let mut said = BufReader::new(import.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("cannot reach")));
    assert!(
        desk.error(&["upload", "match", "--server", &url, "--wait", "0s"])
            .contains("botscope upload match --server")
    );

    let server = Serving::of(desk.command(&["serve", "--data", "data", "--listen", &url["http://".len()..]]));
    let session = server.session(&desk, "match");
    wait_until("it is live", || {
        session.get().is_ok_and(|it| (it.state, it.summary.frames) == (SessionState::Live, 5))
    });
    play(5..9);
    drop(pipe);
    assert!(import.wait().unwrap().success());
    assert!(session.get().unwrap().summary.complete && stored_files(&session) == files_of(&desk, "match"));
}

#[test]
fn tokens_come_from_the_environment() {
    let (desk, writer, reader) = (Desk::new(), "a-token-that-can-write", "a-token-that-can-read");
    assert!(desk.error(&["serve", "--data", "data", "--listen", "0.0.0.0:0"]).contains("needs a token"));
    let mut serve =
        desk.command(&["serve", "--data", "data", "--listen", "127.0.0.1:0", "--read-token", reader]);
    serve.env("BOTSCOPE_TOKEN", writer);
    let server = Serving::of(serve);
    desk.run(&["record", "--out", "match", "--seconds", "1", "--no-video"]);
    for (token, said) in [("", "BOTSCOPE_TOKEN"), (reader, "can only read"), (writer, "")] {
        let output = desk
            .command(&["upload", "match", "--server", &server.url])
            .env("BOTSCOPE_TOKEN", token)
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(said)
                && output.status.success() == said.is_empty(),
            "{output:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_request_under_way_is_answered_before_the_server_stops() {
    use std::{io::Read, net::TcpStream};

    let (desk, body) = (Desk::new(), "{\"botscope\": 1, \"tick_hz\": 10}\n{\"frame\": 1}\n");
    let mut server = Serving::start(&desk, "data");
    let address = &server.url["http://".len()..];
    let mut client = TcpStream::connect(address).unwrap();
    let head = format!("Host: {address}\r\nContent-Length: {}\r\nExpect: 100-continue", body.len());
    write!(client, "POST /api/v1/sessions/import HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
    client.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    crate::run::signal(&server.process, "TERM");
    wait_until("it takes no more connections", || TcpStream::connect(address).is_err());
    client.write_all(body.as_bytes()).unwrap();
    let answer = std::io::read_to_string(client).unwrap();
    assert!(answer.starts_with("HTTP/1.1 201"), "{answer}");
    assert!(server.process.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_clear_error_and_deleting_makes_room() {
    let desk = Desk::new();
    fs::create_dir(desk.path("disk")).unwrap();
    let on_small_disk = |then: &str| {
        let (mut shell, script) =
            (Command::new("unshare"), format!("mount -t tmpfs -o size=60m none disk && {then}"));
        shell.args(["-rm", "sh", "-c", &script, env!("CARGO_BIN_EXE_botscope")]).current_dir(desk.path(""));
        shell
    };
    if !on_small_disk("true").status().is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this machine does not let a test mount a small disk of its own");
    }
    let server = Serving::of(on_small_disk("exec \"$0\" serve --data disk --listen 127.0.0.1:0"));
    desk.run(&["record", "--out", "first", "--seconds", "1", "--no-video"]);
    desk.run(&["record", "--out", "second", "--seconds", "120", "--no-video"]);
    let [first, second] = ["first", "second"].map(|name| server.session(&desk, name));
    desk.run(&["upload", "first", "--server", &server.url]);

    let (mut stored, chunk) = (0, vec![7; 1 << 20]);
    let refusal = loop {
        match first.send("attached.video", stored, &chunk, false) {
            Ok(file) => stored = file.bytes,
            Err(refusal) => break refusal,
        }
    };
    assert_eq!((refusal.status(), first.get().unwrap().video_bytes), (Some(507), stored));
    assert!(
        desk.error(&["upload", "second", "--server", &server.url, "--wait", "0s"]).contains("disk is full")
    );
    if let Ok(part) = second.get() {
        assert!(files_of(&desk, "second")[0].1.starts_with(&stored_files(&second)[0].1));
        assert_eq!(part.summary.frames, second.reader().unwrap().frames(..).count() as u64);
    }

    // Small writes use up the last of the room.
    let note = botscope_api::NoteText { text: "a note".into(), ..Default::default() };
    wait_until("not even a note fits", || (0..200).any(|_| first.add_note(&note).is_err()));
    first.delete().unwrap();
    desk.run(&["upload", "second", "--server", &server.url]);
    assert!(stored_files(&second) == files_of(&desk, "second"));
}

#[cfg(target_os = "linux")]
#[test]
fn two_uploads_that_each_take_half_of_the_memory_are_both_stored() {
    let (desk, mut shell) = (Desk::new(), Command::new("sh"));
    let script = "ulimit -v 4000000 && exec \"$0\" serve --data data --listen 127.0.0.1:0";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_botscope")]).current_dir(desk.path(""));
    let server = Serving::of(shell);
    let post = |seed: u32| {
        let objects = r#"{"a":0},"#.repeat(2_800_000);
        let header = format!("{{\"botscope\": 1, \"tick_hz\": 10, \"seed\": {seed}, \"x\": [{objects}0]}}\n");
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        agent.post(format!("{}/api/v1/sessions/import", server.url)).send(header).unwrap().status().as_u16()
    };
    let posts = thread::scope(|scope| {
        [1, 2].map(|seed| scope.spawn(move || post(seed))).map(|it| it.join().unwrap())
    });
    assert_eq!(posts, [201, 201]);
}
