//! What is heard in one output file.

use botscope_video::Cue;

use crate::Clip;
use crate::timeline::{Content, Timeline};

const MUSIC_FADE_SECONDS: f64 = 2.0;
const MUSIC_VOLUME_UNDER_SOUND: f64 = 0.3;

impl Clip {
    /// The sources' own sound, and the music.
    pub(crate) fn cues(&self, timeline: &Timeline) -> Vec<Cue> {
        let mut cues = Vec::new();
        for (number, take) in timeline.takes.iter().enumerate() {
            let Content::Part { index, .. } = take.content else { continue };
            let video = self.painter.sources[self.parts[index].source].video.as_ref();
            let next_overlap = timeline.takes.get(number + 1).map_or(0.0, |next| next.overlap);
            cues.extend(video.and_then(|video| video.sound()).map(|sound| Cue {
                at: take.start,
                speed: take.speed,
                fade_in: take.fades[0].max(take.overlap),
                fade_out: take.fades[1].max(next_overlap),
                ..Cue::new(sound, take.shots[0].source, take.length)
            }));
        }
        if let Some(((_, sound), music)) = self.music.as_ref().zip(self.list.music.as_ref()) {
            let usual_volume = if cues.is_empty() { 1.0 } else { MUSIC_VOLUME_UNDER_SOUND };
            cues.push(Cue {
                volume: music.volume.unwrap_or(usual_volume),
                fade_in: self.list.fade,
                fade_out: self.list.fade.max(MUSIC_FADE_SECONDS.min(timeline.length() / 4.0)),
                looped: true,
                ..Cue::new(sound.clone(), 0.0, timeline.length())
            });
        }
        cues
    }
}
