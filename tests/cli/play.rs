//! The game's real window, and hosting a match.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    sync::{Arc, mpsc},
};

use botscope_spectate::{News, Spectator};
use botscope_trace::{Frame, Reader};
use botscope_ui::theme;
use glam::Vec3;

use crate::{
    display::{Display, Running, Target},
    run::{Desk, wait_until},
};

fn frames(desk: &Desk) -> Vec<Arc<Frame>> {
    Reader::open(desk.path("match"))
        .map_or(Vec::new(), |reader| reader.frames(..).map_while(Result::ok).collect())
}

fn phase(frame: &Frame) -> &str {
    frame.state.phase.get().unwrap()
}

#[test]
fn from_the_menu_through_play_and_a_bookmark_to_the_result_and_the_replay() {
    let desk = Desk::new();
    let display = Display::start(&desk);
    let mut game = desk.command(&["play", "--out", "match", "--team-size", "2", "--tag", "by hand"]);
    // The viewer that it starts lasts as long as the display, and complains when that goes.
    game.stderr(Stdio::null());
    let _game = display.run(game);
    let panel = |x, y| Target { x, y, colour: theme::PANEL.to_array()[..3].try_into().unwrap() };
    let leads_to = |keys: &str, is_so: &dyn Fn(&Frame) -> bool| {
        let before = frames(&desk).len();
        assert!(display.xdotool(keys));
        wait_until(keys, || frames(&desk).iter().skip(before).any(|frame| is_so(frame)));
    };

    display.wait_for(panel(10, 10));
    leads_to("search --class botscope-game windowfocus --sync mousemove 640 360 key Return", &|it| {
        phase(it) == "play"
    });
    let start = frames(&desk)[0].bots[0].clone();
    leads_to("keydown w", &|it| Vec3::from(it.bots[0].pos).distance(start.pos.into()) > 2.0);
    leads_to("keyup w mousemove_relative -- 0 -100", &|it| it.bots[0].pitch.value() > Some(0.1));
    leads_to("keydown c", &|it| it.bots[0].state.crouching.value() == Some(true));
    leads_to("keyup c click 1", &|it| {
        it.events.iter().any(|it| &*it.kind == "shot" && it.bot == Some(start.id))
    });
    leads_to("key b", &|it| it.events.iter().any(|it| &*it.kind == "bookmark"));
    leads_to("key p", &|it| phase(it) == "paused");
    leads_to("key Escape", &|it| phase(it) == "menu");

    assert!(display.xdotool("key x"));
    // The result's sheet is wider than the menu's.
    display.wait_for(panel(330, 360));
    let info = desk.json(&["info", "match", "--json"]);
    assert_eq!((&info["complete"], &info["tags"][0]), (&true.into(), &"by hand".into()));
    assert_eq!(phase(&frames(&desk)[0]), "loading");
    assert!(desk.path("match/video").read_dir().unwrap().count() > 0);

    assert!(display.xdotool("key Return"));
    wait_until("the viewer opens", || display.xdotool("search --class ^botscope$"));
}

#[test]
fn a_spectator_of_a_hosted_recording_sees_what_is_recorded() {
    let desk = Desk::new();
    let mut record = desk.command(&["record", "--out", "match", "--no-video", "--host", "127.0.0.1:0"]);
    let mut record = Running(record.stderr(Stdio::piped()).spawn().unwrap());
    let said = BufReader::new(record.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();

    let (tell, news) = mpsc::channel();
    let _spectator =
        Spectator::join(said.rsplit(' ').next().unwrap(), move |news| drop(tell.send(news))).unwrap();
    let seen = news.iter().filter_map(|news| match news {
        News::Frame(frame) => Some(frame),
        News::Lost(error) => panic!("{error}"),
        _ => None,
    });
    let seen = seen.take(30).last().unwrap();
    wait_until("that frame is on disk", || frames(&desk).len() as u64 > seen.number.0);
    assert_eq!(frames(&desk)[seen.number.0 as usize].bots, seen.bots);
}

#[test]
fn what_cannot_be_played_hosted_or_watched_is_explained_before_any_window() {
    let desk = Desk::new();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    assert!(desk.error(&["play", "--host", &address]).contains(&format!("cannot host on {address}")));
    assert!(desk.error(&["record", "--out", "match", "--host", &address]).contains("cannot host"));
    assert!(!desk.path("match").exists());
    assert!(desk.error(&["play", "--level", "moon"]).contains("quarry"));
    assert!(desk.error(&["watch", "127.0.0.1:99999"]).contains("cannot reach a game at 127.0.0.1:99999"));
}
