//! Colours and sizes. Nothing is told by hue alone: runs carry their names, and markers have shapes.

use botscope_render::palette::{self, SKY};
use botscope_trace::{BotInfo, Header};
use egui::{
    Color32, Context, CornerRadius, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Theme, vec2,
};

pub const DEEP: Color32 = Color32::from_rgb(11, 13, 16);
pub const PANEL: Color32 = Color32::from_rgb(20, 23, 28);
pub const RAISED: Color32 = Color32::from_rgb(30, 34, 41);
pub const LINE: Color32 = Color32::from_rgb(45, 50, 59);
pub const FAINT: Color32 = Color32::from_rgb(146, 154, 167);
pub const TEXT: Color32 = Color32::from_rgb(214, 219, 227);
pub const STRONG: Color32 = Color32::WHITE;
pub const ACCENT: Color32 = Color32::from_rgb(30, 98, 190);
pub const INCIDENT: Color32 = palette::YELLOW;
pub const PROBLEM: Color32 = Color32::from_rgb(255, 140, 90);

pub const SMALL: FontId = FontId::new(11.0, FontFamily::Proportional);
pub const BODY: FontId = FontId::new(13.0, FontFamily::Proportional);

pub fn team(header: &Header, bot: &BotInfo) -> Color32 {
    palette::team(header, bot.team.as_deref())
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, 7))
}

pub fn card() -> Frame {
    Frame::new().fill(RAISED).corner_radius(6).inner_margin(Margin::symmetric(9, 7))
}

pub(crate) fn install(window: &Context) {
    window.set_fonts(botscope_render::fonts());
    window.set_theme(Theme::Dark);
    window.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, SMALL),
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size = vec2(30.0, 21.0);
        style.spacing.combo_height = 380.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, RAISED);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (DEEP, RAISED);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.weak_text_color = Some(FAINT);
        visuals.hyperlink_color = SKY;
        visuals.error_fg_color = PROBLEM;
        (visuals.selection.bg_fill, visuals.selection.stroke) = (ACCENT, Stroke::new(1.0, STRONG));
        visuals.indent_has_left_vline = false;
        // A cursor that blinks would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (widget, fill, ink) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, LINE, TEXT),
            (&mut widgets.hovered, Color32::from_rgb(62, 69, 81), STRONG),
            (&mut widgets.active, Color32::from_rgb(76, 85, 100), STRONG),
            (&mut widgets.open, Color32::from_rgb(62, 69, 81), STRONG),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            (widget.fg_stroke, widget.bg_stroke) = (Stroke::new(1.2, ink), Stroke::NONE);
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    });
}
