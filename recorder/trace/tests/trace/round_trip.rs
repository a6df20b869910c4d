//! Whatever is written is read back.

use std::sync::Arc;

use botscope_trace::*;
use proptest::{collection::vec, option, prelude::*};
use tempfile::TempDir;

use crate::sample;

fn number() -> impl Strategy<Value = f32> + Clone {
    prop_oneof![Just(0.0), Just(2.5), -50.0f32..50.0, any::<f32>().prop_filter("finite", |x| x.is_finite())]
}

fn vector() -> impl Strategy<Value = Vec3> + Clone {
    [number(), number(), number()]
}

fn field<S: Strategy<Value: Clone>>(value: S) -> impl Strategy<Value = Field<S::Value>> {
    prop_oneof![2 => Just(Field::Unknown), 1 => Just(Field::Empty), 3 => value.prop_map(Field::Set)]
}

fn text() -> impl Strategy<Value = Text> {
    prop::sample::select(vec!["", "seek", "pos", "ünï/code"]).prop_map(Text::from)
}

prop_compose! {
    fn bot()(
        pos in vector(), vel in field(vector()), want in field(vector()), yaw in field(number()),
        forces in field(prop::collection::btree_map(text(), vector(), 0..3)),
        goal in field(vector()), hold in field(text()), behaviour in field(vec(text(), 0..3).prop_map(Arc::from)),
        presence in 0..12,
    ) -> BotUpdate {
        let mut bot = BotUpdate::new(0, pos);
        (bot.vel, bot.want, bot.yaw, bot.forces) = (vel, want, yaw, forces);
        (bot.goal, bot.hold, bot.behaviour) = (goal, hold, behaviour);
        (bot.left, bot.stale) = (presence < 2, (2..4).contains(&presence));
        bot.pos = bot.pos.filter(|_| presence != 0 && presence != 2);
        bot
    }
}

prop_compose! {
    fn update()(
        bots in vec(option::weighted(0.7, bot()), 3), clock in field(number()), phase in field(text()),
        joined in option::weighted(0.1, (0..3, text())), step in prop_oneof![8 => Just(1u64), 1 => 1..40u64],
    ) -> Update {
        let mut update = Update::new(step);
        for (id, mut bot) in (0..).zip(bots).filter_map(|(id, bot)| Some((id, bot?))) {
            bot.id = BotId(id);
            update.bots.push(bot);
        }
        (update.clock, update.phase) = (clock, phase);
        update.joined.extend(joined.map(|(id, name)| BotInfo::new(id, &name)));
        update
    }
}

proptest! {
    #![proptest_config(sample::seeded(64))]

    #[test]
    fn any_frames_come_back_exactly(updates in vec(update(), 0..60), timed: bool) {
        let folder = TempDir::new().unwrap();
        let mut writer = Writer::create(&folder, sample::header()).unwrap();
        let (mut assembler, mut written, mut number) = (Assembler::new(writer.header().clone()), Vec::new(), 0);
        for mut update in updates {
            number += update.frame.0;
            (update.frame, update.time) = (number.into(), timed.then_some(number as f64 * 0.037));
            written.push(assembler.apply(update).unwrap());
            writer.write(written[written.len() - 1].clone()).unwrap();
        }
        writer.finish().unwrap();
        prop_assert_eq!(sample::read_all(&Reader::open(&folder).unwrap()), written);
    }
}

#[test]
fn a_recorded_match_comes_back_exactly() {
    let folder = TempDir::new().unwrap();
    sample::record(folder.path(), 500);
    let reader = Reader::open(&folder).unwrap();
    assert_eq!(sample::read_all(&reader), sample::expected(500));

    let mut header = sample::header();
    (header.id, header.date) = (reader.header().id.clone(), reader.header().date.clone());
    assert_eq!(**reader.header(), header);
    assert!(header.id.len() == 32 && header.date.is_some());
}

#[test]
fn a_crowd_is_split_into_blocks_that_readers_accept() {
    let folder = TempDir::new().unwrap();
    let mut recorder = Recorder::create_paced(&folder, Header::new(60.0), Pace::Headless).unwrap();
    let mut draft = Draft::new();
    for frame in 0..20 {
        draft.begin(frame);
        (0..limits::BOTS as u32).for_each(|id| _ = draft.bot(id, [id as f32, 0.0, frame as f32]));
        recorder.record(&draft).unwrap();
    }
    draft.begin(20).bot(-1, [0.0; 3]);
    recorder.record(&draft).unwrap();
    assert!(matches!(recorder.finish(), Err(Error::TooManyBots)));

    let frames = sample::read_all(&Reader::open(&folder).unwrap());
    assert_eq!((frames.len(), frames[19].bots[4095].pos), (20, [4095.0, 0.0, 19.0]));
}

/// Writes each update's frame at once, as an import does, and compares what is read back with frames that
/// shared nothing.
fn assert_streamed_exactly(updates: impl Iterator<Item = Update> + Clone, edit: impl Fn(&mut Arc<Frame>)) {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = Writer::create(&folder, Header::new(60.0)).unwrap();
    let [mut streaming, mut keeping] = [(); 2].map(|()| Assembler::new(writer.header().clone()));
    let mut kept = Vec::new();
    for update in updates {
        let [mut streamed, mut frame] =
            [&mut streaming, &mut keeping].map(|it| it.apply(update.clone()).unwrap());
        [&mut streamed, &mut frame].into_iter().for_each(&edit);
        writer.write(streamed).unwrap();
        kept.push(frame);
    }
    writer.finish().unwrap();
    assert_eq!(sample::read_all(&Reader::open(&folder).unwrap()), kept);
}

fn scoring() -> impl Iterator<Item = Update> + Clone {
    (0..200).map(|number: u64| {
        let mut update = Update::new(number);
        update.score.extend(
            (!number.is_multiple_of(3)).then(|| (format!("team-{}", number % 70).into(), number as f32)),
        );
        update
    })
}

#[test]
fn scores_that_pile_up_come_back_exactly() {
    assert_streamed_exactly(scoring(), |_| ());
}

#[test]
fn a_score_that_is_edited_before_it_is_written_comes_back_as_edited() {
    assert_streamed_exactly(scoring(), |frame| {
        let number = frame.number.0 as f32;
        Arc::make_mut(&mut Arc::make_mut(frame).state).score.insert("edited".into(), number);
    });
}

#[test]
fn hundreds_of_forces_come_back_exactly() {
    let pushed = |number: u64| {
        let (mut update, mut bot) = (Update::new(number), BotUpdate::new(1, [0.0; 3]));
        let want = [number as f32 * 0.37, 0.0, 1.0 / (1 + number) as f32];
        bot.want = Field::Set(want);
        bot.forces = Field::Set((0..300 + number).map(|force| (force.to_string().into(), want)).collect());
        update.bots.push(bot);
        update
    };
    assert_streamed_exactly((0..70).map(pushed), |_| ());
}
