//! What the game's thread says, and what it costs.

use std::sync::Arc;

use botscope_trace::*;
use tempfile::TempDir;

use crate::sample;

#[test]
fn everything_drafted_is_in_the_frame() {
    let (frame, header) = (&sample::expected(9)[7], sample::header());
    let red = frame.bot(BotId(1)).unwrap();
    assert_eq!(
        (red.pos[0], red.want, red.pitch),
        (0.35 * 3.0, Field::Set([3.0, 0.0, 0.0]), Field::Set(-0.25))
    );
    assert_eq!(red.forces.get().unwrap()["seek"], [3.0, 0.0, 0.35]);
    let contacts = red.contacts.get().unwrap();
    assert_eq!(
        (contacts[0].measured, contacts[0].limit, contacts[1].bot),
        (Some(0.62), Some(0.45), Some(BotId(-2)))
    );

    let state = &red.state;
    assert_eq!(state.branches(), ["Combat/Shoot".into(), "Combat/Move".into()]);
    assert_eq!((&state.hold, &state.link), (&Field::Empty, &Field::Set("door".into())));
    let path = state.path.get().unwrap();
    assert_eq!((&path.rooms[..], path.planned_frame), (&[4, 9][..], Some(FrameNumber(7))));
    assert_eq!(state.perceived.get().unwrap()[1].pos, Some([1.0, 2.0, 3.0]));
    assert_eq!(state.blackboard.get().unwrap()["aim"], Value::Float(0.1));

    let start = &red.decisions[1];
    assert_eq!(frame.say(start.reason.as_ref().unwrap(), &header), "red-1 at 12.35 m");
    assert_eq!(frame.say(&start.rejected[0].option, &header), "cover 14");
    assert_eq!(red.decisions[0].result.as_deref(), Some("failure"));
    assert_eq!((frame.events[0].other, &frame.events[0].value), (Some(BotId(-2)), &Some(Value::Int(12))));
    assert_eq!((frame.shapes[0].color, frame.shapes[0].layer.as_deref()), (Some([1, 2, 3]), Some("ai")));
    assert_eq!(frame.state.objectives["A"].taker.as_deref(), Some("blue"));
}

#[test]
fn held_fields_hold_and_the_others_do_not() {
    let frame = &sample::expected(9)[8];
    let (red, other) = (frame.bot(BotId(1)).unwrap(), frame.bot(BotId(-2)).unwrap());
    assert_eq!(red.state.goal, Field::Set([0.35, 0.0, 5.0]));
    assert!(red.contacts.is_unknown() && red.decisions.is_empty() && frame.events.is_empty());
    assert_eq!((other.sampled, other.pos, &*other.info.name), (false, [-0.35, 1.0, 0.0], "bot--2"));
    assert!(other.state.goal.is_empty() && other.state.hold.is_unknown());
}

#[test]
fn calls_for_one_bot_add_up_in_any_order() {
    let (mut draft, mut thinking) = (Draft::new(), Draft::new());
    draft.bot(2, [0.0; 3]).health(5.0);
    draft.bot(1, [0.0; 3]);
    thinking.bot(2, [1.0; 3]).behaviour("Roam");
    let frame =
        Assembler::new(Arc::new(Header::new(60.0))).apply(draft.append(&thinking).to_update()).unwrap();
    let bot = &frame.bots[1];
    assert_eq!((frame.bots.len(), bot.pos, bot.state.health), (2, [1.0; 3], Field::Set(5.0)));
    assert_eq!(bot.state.branches(), ["Roam".into()]);
}

#[test]
fn a_position_that_is_not_finite_is_recorded_and_other_such_numbers_are_left_out() {
    let folder = TempDir::new().unwrap();
    let (mut recorder, mut draft) = (Recorder::create(&folder, Header::new(60.0)).unwrap(), Draft::new());
    let places = [[1.0; 3], [f32::NAN, 0.0, f32::NEG_INFINITY], [f32::NAN; 3], [2.0; 3]];
    for (number, pos) in (0..).zip(places) {
        draft
            .begin(number)
            .bot(1, pos)
            .vel(pos)
            .yaw(pos[0])
            .goal(Some(pos))
            .path("complete", [pos, [9.0; 3]]);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();

    let frames = sample::read_all(&Reader::open(&folder).unwrap());
    let read = Vec::from_iter(frames.iter().map(|frame| frame.bots[0].pos.map(f32::to_bits)));
    assert_eq!(read, places.map(|pos| pos.map(f32::to_bits)));
    let bot = &frames[1].bots[0];
    assert!(bot.sampled && bot.vel.is_unknown() && bot.yaw.is_unknown());
    assert_eq!(bot.state.goal, Field::Set([1.0; 3]));
    assert_eq!(bot.state.path.get().unwrap().points, [[9.0; 3]]);
    let event = &frames[1].events[0];
    assert_eq!((&*event.kind, event.bot), ("non-finite", Some(BotId(1))));
    assert_eq!(event.text, Some("pos is not a finite number".into()));
}

#[test]
fn a_goals_radius_holds_and_a_contact_names_its_object() {
    let folder = TempDir::new().unwrap();
    let (mut recorder, mut draft) = (Recorder::create(&folder, Header::new(60.0)).unwrap(), Draft::new());
    draft.begin(0).bot(1, [0.0; 3]).goal_radius(Some(6.0)).contact("dynamic").object("crate-7");
    recorder.record(&draft).unwrap();
    draft.begin(1).bot(1, [0.0; 3]);
    recorder.record(&draft).unwrap();
    draft.begin(2).bot(1, [0.0; 3]).goal_radius(None);
    recorder.record(&draft).unwrap();
    recorder.finish().unwrap();

    let frames = sample::read_all(&Reader::open(&folder).unwrap());
    let radii = Vec::from_iter(frames.iter().map(|frame| frame.bots[0].state.goal_radius));
    assert_eq!(radii, [Field::Set(6.0), Field::Set(6.0), Field::Empty]);
    assert_eq!(frames[0].bots[0].contacts.get().unwrap()[0].object.as_deref(), Some("crate-7"));
}

#[test]
fn recording_allocates_nothing_on_the_games_thread() {
    let folder = TempDir::new().unwrap();
    let mut recorder = Recorder::create_paced(&folder, sample::header(), Pace::Headless).unwrap();
    let mut draft = Draft::new();
    let allocations = allocation_counter::measure(|| {
        for frame in 0..20_000 {
            sample::describe(&mut draft, frame);
            recorder.record(&draft).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_frame_out_of_order_is_refused_and_recording_goes_on() {
    let folder = TempDir::new().unwrap();
    let (mut recorder, mut draft) = (Recorder::create(&folder, Header::new(60.0)).unwrap(), Draft::new());
    recorder.record(draft.begin(5)).unwrap();
    let refusal = recorder.record(draft.begin(5)).unwrap_err().to_string();
    assert_eq!(refusal, "frame 5 follows frame 5; frame numbers must rise");
    assert!(matches!(recorder.record(draft.begin(6).time(0.0)), Err(Error::TimeOrder { .. })));
    recorder.record(draft.begin(6)).unwrap();
    recorder.finish().unwrap();
    assert_eq!(Reader::open(&folder).unwrap().extent().unwrap().frames, 2);
}

#[test]
fn a_recording_is_never_overwritten() {
    let folder = TempDir::new().unwrap();
    sample::record(folder.path(), 30);
    assert!(matches!(Recorder::create(&folder, Header::new(60.0)), Err(Error::Exists(_))));
    assert!(matches!(Writer::create(&folder, Header::new(60.0)), Err(Error::Exists(_))));
    assert_eq!(sample::read_all(&Reader::open(&folder).unwrap()), sample::expected(30));
}
