//! A minute of a real match in real time, to 16 spectators on loopback of which one never reads.

use std::{
    io::Write,
    net::TcpStream,
    process::ExitCode,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use botscope_benchmarks::{Targets, millis, real_match};
use botscope_sim::Metronome;
use botscope_spectate::{Host, News, Spectator};
use botscope_trace::{Assembler, Draft};

const WATCHING: usize = 15;

fn main() -> ExitCode {
    let (host, mut game) = (Host::listen("127.0.0.1:0").unwrap(), real_match(60.0));
    let header = Arc::new(game.header());
    host.begin(header.clone());

    let mut stalled = TcpStream::connect(host.address()).unwrap();
    stalled.write_all(b"BOTSCOPE\x01\0\0\0").unwrap();
    let (tell, arrivals) = mpsc::channel();
    let join = |_| {
        let tell = tell.clone();
        let hear = move |news| {
            if let News::Frame(frame) = news {
                tell.send((frame.number.0 as usize, Instant::now())).unwrap();
            }
        };
        Spectator::join(&host.address().to_string(), hear).unwrap()
    };
    let _spectators = Vec::from_iter((0..WATCHING).map(join));
    thread::sleep(Duration::from_secs(1));

    let (mut assembler, mut draft, mut metronome) =
        (Assembler::new(header), Draft::new(), Metronome::start());
    let mut began = Vec::new();
    while game.outcome().is_none() {
        metronome.wait();
        began.push(Instant::now());
        game.step(&mut draft);
        host.send(assembler.apply(draft.to_update()).unwrap());
    }
    thread::sleep(Duration::from_secs(1));

    let mut lags = Vec::from_iter(arrivals.try_iter().map(|(frame, arrived)| millis(arrived - began[frame])));
    lags.sort_by(f64::total_cmp);
    let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| lags[((lags.len() - 1) as f64 * share) as usize]);
    let hertz = (began.len() - 1) as f64 / (began[began.len() - 1] - began[0]).as_secs_f64();
    println!("host: {hertz:.2} Hz; frames seen: {} of {}", lags.len(), WATCHING * began.len());
    println!(
        "from the start of a tick to a spectator: median {median:.1} ms, p99 {p99:.1} ms, worst {worst:.1} ms"
    );

    let mut targets = Targets::default();
    targets.check(worst < 100.0, "every frame seen within 100 ms");
    targets.check(lags.len() == WATCHING * began.len(), "every frame seen by every spectator that reads");
    targets.check((hertz - 60.0).abs() < 0.1, "the host holds 60 Hz");
    targets.verdict()
}
