//! What is kept of a whole trace stays within bounds.

use std::{cell::Cell, sync::Arc};

use botscope_trace::{
    Assembler, Frame, Header, Phrase, Reader, Summary, Update, Writer,
    memory::{Budget, Scale, Weigh},
};
use serde_json::{Value, json};

fn update(frame: Value) -> Update {
    serde_json::from_value(frame).unwrap()
}

fn recorded(folder: &tempfile::TempDir, frames: impl Iterator<Item = Value>) -> Reader {
    let mut writer = Writer::create(folder, Header::new(1.0)).unwrap();
    let mut assembler = Assembler::new(writer.header().clone());
    frames.for_each(|frame| writer.write(assembler.apply(update(frame)).unwrap()).unwrap());
    writer.finish().unwrap();
    Reader::open(folder).unwrap()
}

#[test]
fn a_frame_weighs_about_what_was_allocated_for_it() {
    let many = |item: Value| Value::from(vec![item; 2000]);
    let named = |item: Value| Value::from_iter((0..2000).map(|it| (format!("name {it}"), item.clone())));
    let of_bot =
        |field: &str, value| json!({"frame": 0, "bots": [{"id": 1, "pos": [0, 0, 0], field: value}]});
    for frame in [
        of_bot("blackboard", json!({"a": many(json!({"b": 0}))})),
        of_bot("blackboard", named(json!([1, 2, 3]))),
        of_bot("behaviour", many(json!("Combat/Chase"))),
        of_bot("forces", named(json!([1, 2, 3]))),
        of_bot("path", json!({"points": many(json!([1, 2, 3])), "rooms": many(json!(1))})),
        of_bot("decisions", many(json!({"kind": "start", "node": "Go", "reason": ["{} {}", 1, "two"]}))),
        json!({"frame": 0, "objectives": named(json!({"owner": "red"}))}),
        json!({"frame": 0, "events": many(json!({"kind": "say", "text": "a".repeat(300)}))}),
    ] {
        let mut kept = None;
        let allocated = allocation_counter::measure(|| {
            kept = Assembler::new(Arc::new(Header::new(1.0))).apply(update(frame.clone())).ok();
        });
        // The counter does not see what the allocator adds to each allocation.
        let allocated = (allocated.bytes_current + 16 * allocated.count_current) as f64;
        let weighed = Scale::weigh(&kept) as f64;
        assert!(
            (0.8..1.25).contains(&(weighed / allocated)),
            "{weighed} for {allocated}: {:.80}",
            frame.to_string()
        );
        assert!((Scale::weigh(&(&kept, kept.clone())) as f64) < 1.01 * weighed, "what is shared counts once");
    }
}

#[test]
fn a_budget_weighs_only_when_enough_has_come_in_and_is_never_far_overspent() {
    struct Heap(Cell<usize>, Cell<u32>);
    impl Weigh for Heap {
        fn put_on(&self, scale: &mut Scale) {
            scale.add(self.0.get());
            self.1.update(|weighings| weighings + 1);
        }
    }
    let (heap, mut budget) = (Heap(Cell::new(0), Cell::new(0)), Budget::new("the heap", 8 << 20));
    let refusal = loop {
        // It keeps half of what comes in.
        heap.0.update(|bytes| bytes + 512);
        budget.add(1024);
        if let Err(refusal) = budget.check(&Frame::default(), &heap) {
            break refusal;
        }
    };
    assert_eq!(refusal.to_string(), "the heap would take more memory than the limit of 8 MiB");
    assert!(((8 << 20) - 64..9 << 20).contains(&heap.0.get()) && heap.1.get() < 10);
}

#[test]
fn the_reasons_of_gaps_are_whole_until_they_pile_up() {
    let reason = "x".repeat(6 << 20);
    let gap = |at: u64| json!({"frame": at + 1, "gap": {"from": at, "to": at + 1, "reason": reason}});
    let folder = tempfile::tempdir().unwrap();
    let summary = Summary::of(&recorded(&folder, [0, 2, 4, 6].into_iter().map(gap))).unwrap();
    let lengths = Vec::from_iter(summary.gaps.iter().map(|gap| gap.reason.chars().count()));
    assert_eq!(lengths, [6 << 20, 6 << 20, 101, 101]);
}

#[test]
fn a_name_that_is_put_in_over_and_over_is_cut_short() {
    let mut phrase = Phrase::from(&*"{bot}{".repeat(100_000));
    phrase.values = vec![botscope_trace::Value::Int(1); 100_000];
    let name = Arc::<str>::from("é".repeat(100_000));
    assert_eq!(phrase.format_at_most(5, |_| name.clone()), "ééééé…");
    assert_eq!(phrase.format_at_most(5, |_| "é".into()), "é{é{é…");
    assert_eq!(phrase.format(|_| "é".into()), "é{".repeat(100_000));
}
