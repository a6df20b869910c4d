//! A game with coordinates of its own, a flat world and a door.

use std::io::Cursor;

use botscope_trace::{Coordinates, FloorPicture, Header, Unit};
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;

use crate::{
    browser::Browser,
    dungeon,
    site::{Site, route_of},
};

fn upload(site: &Site, header: Header) -> String {
    dungeon::record(&site.path("dungeon"), header);
    route_of(&site.upload(&site.path("dungeon")))
}

#[test]
fn answers_stay_in_metres_and_a_place_can_be_asked_for_in_pixels() {
    let site = Site::new();
    let route = upload(&site, dungeon::header());
    let found = site.each("position", &format!("{route}/incidents?around=243,128&radius=0.5"));
    assert_eq!(found, json!([[7.6, 0.0, 4.0]]));
    assert_eq!(site.each("id", &format!("{route}/incidents?around=8,4")), json!([]));
    site.send("GET", &format!("{route}/incidents?around=8"), "")
        .is_refused(400, "around: \"8\" is not a place");
    let across_sessions = format!("{}/incidents?around=243,128", route.split("/sessions").next().unwrap());
    site.send("GET", &across_sessions, "").is_refused(400, "Use it on /api/v1/sessions/{id}/incidents");

    let door = &site.each("props", &format!("{route}/frames?from=50&to=51&bot=rat"))[0][0];
    assert_eq!([&door["pos"], &door["state"]], [&json!([8.2, 1.0, 4.0]), &json!("shut")]);
    assert_eq!(site.get(&format!("{route}/world"))["props"][0]["name"], "Door_North");
}

#[test]
fn the_map_has_thin_walls_and_the_floors_picture_the_right_way_up() {
    let red_over_blue = RgbImage::from_fn(1, 2, |_, y| Rgb(if y == 0 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut file = Cursor::new(Vec::new());
    red_over_blue.write_to(&mut file, ImageFormat::Png).unwrap();
    let mut header = dungeon::header();
    header.floor_picture = Some(FloorPicture::new(file.into_inner(), [0.0; 3], [12.0, 0.0, 20.0]));

    let site = Site::new();
    let reply = site.send("GET", &format!("{}/map", upload(&site, header)), "");
    let bounds = Vec::from_iter(reply.header("map-bounds").split(' ').map(|it| it.parse::<f32>().unwrap()));
    let map = image::load_from_memory(&reply.body).unwrap().into_rgb8();
    let scale = map.width() as f32 / bounds[2];
    let colour_at = |z: f32| map[(((6.0 - bounds[0]) * scale) as u32, ((z - bounds[1]) * scale) as u32)].0;
    assert_eq!(
        [colour_at(1.0), colour_at(2.0), colour_at(19.0)],
        [[158, 168, 184], [191, 0, 0], [0, 0, 191]]
    );
}

#[test]
fn the_pages_show_the_door_and_the_games_own_numbers_and_copy_them() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let route = upload(&site, dungeon::header());
    browser.open(&format!("{}{route}?incident=1&frame=60", site.url()));
    browser.see(".incidents .place", "(243, 128)");
    browser.see(".inspector", "(243, 128), wants 64 px/s");
    browser.see(".inspector", "(288, 128), 2 of 3, 45 px away");
    browser.wait_for(
        "(map = document.querySelector('canvas.map')).width > 0 &&
         new Uint32Array(map.getContext('2d').getImageData(0, 0, map.width, map.height).data.buffer).includes(0xff00c800)",
    );
    browser.click(".inspector .place", "(288, 128)");
    browser.type_in(".notes textarea", "\u{e009}v");
    browser.wait_for("document.querySelector('.notes textarea').value == '288, 128'");

    browser.click("nav a", "Hotspots");
    browser.see(".hotspots .place", "(243, 128)");
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn the_pages_spell_places_and_lengths_as_reports_do() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    browser.open(&site.url());
    browser.value("import('/web/coordinates.js').then((module) => (window.Game = module.Coordinates)) && 0");
    browser.wait_for("'Game' in window");
    let point = [-12.34, 0.001, 5.678];
    for (z_up, left_handed, flat, units_per_metre) in [
        (false, false, false, 1.0),
        (false, true, false, 0.5),
        (true, false, false, 32.0),
        (true, true, false, 100.0),
        (true, false, true, 10.0),
        (true, true, true, 16.0),
    ] {
        let mut game = Coordinates::default();
        (game.z_up, game.left_handed, game.flat) = (z_up, left_handed, flat);
        (game.units_per_metre, game.unit, game.origin_height) = (units_per_metre, Unit::Units, 0.75);
        let world = json!({"coordinates": game, "unit": "units"});
        let spelled = browser.value(&format!(
            "(game = new Game({world}), [game.place({point:?}).textContent, game.length(0.02), game.speed(3.217)])"
        ));
        assert_eq!(spelled, json!([game.place(point), game.length(0.02), game.speed(3.217)]));
    }
}
