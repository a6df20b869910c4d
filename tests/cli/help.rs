use crate::run::Desk;

#[test]
fn every_command_has_help_with_an_example_and_completions() {
    let desk = Desk::new();
    let (help, completions) = (desk.run(&["--help"]), desk.run(&["completions", "bash"]));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let rows = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = rows.filter_map(|row| row.split_whitespace().next()).collect();
    assert!(names.contains(&"info"), "{help}");
    for name in names.into_iter().filter(|&name| name != "help") {
        assert!(desk.run(&[name, "--help"]).contains("Example"), "{name} has no example");
        assert!(completions.contains(name));
    }
    for action in ["bake", "paths", "edit"] {
        assert!(desk.run(&["level", action, "--help"]).contains("Example"), "level {action} has no example");
    }
}
