//! `scripts/install`, with stand-ins for each system's package manager.

use std::{fs, process::Command};

use crate::run::Desk;

/// What the stand-ins were asked to install, and what the user was told. Only `ffmpeg…` counts as installed.
fn install_with(manager: &str, uses: &str) -> (String, String) {
    let desk = Desk::new();
    let stand_in = r#"#!/bin/sh
        case "$1 $*" in
        --query*ffmpeg* | --deptest*ffmpeg* | list*ffmpeg*) ;;
        --query* | --deptest* | list*) exit 1 ;;
        *) echo "$*" ;;
        esac"#;
    fs::write(desk.path("stand-in"), stand_in).unwrap();
    fs::write(desk.path("sudo"), "#!/bin/sh\n\"$@\"").unwrap();
    let script = format!(
        r#"for tool in awk dirname grep id sort; do ln -s "$(command -v $tool)" .; done
        cp stand-in rpm && cp stand-in {manager} && chmod +x sudo rpm {manager} && PATH=$PWD exec "$0" {uses}"#
    );
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/install")]);
    let output = shell.current_dir(desk.path("")).output().unwrap();
    let [asked, told] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{told}");
    (asked, told)
}

#[test]
fn each_system_is_asked_for_what_it_lacks_by_its_own_names() {
    let (fedora, _) = install_with("dnf", "run");
    assert!(fedora.starts_with("install --assumeyes alsa-lib-devel clang-devel gcc-c++ "), "{fedora}");
    assert!(fedora.contains(" mesa-vulkan-drivers ") && !fedora.contains("ffmpeg"), "{fedora}");

    let (arch, told) = install_with("pacman", "test");
    assert!(arch.starts_with("--sync --needed --noconfirm alsa-plugins chromium mono "), "{arch}");
    assert!(told.contains("yourself: firefox-esr pulseaudio\n"), "{told}");

    assert_eq!(install_with("brew", "run").0, "install pkgconf\n");
}

#[test]
fn another_system_gets_debians_names_to_look_for() {
    let (asked, told) = install_with("zypper", "run");
    assert!(asked.is_empty() && told.contains(" libavdevice-dev "), "{told}");
}
