//! What is heard in one output file.

use botscope_edit::Tracks;
use botscope_video::{Cue, Video};

use crate::error::refuse;
use crate::timeline::{Content, Timeline};
use crate::{Clip, Result};

const MUSIC_FADE_SECONDS: f64 = 2.0;
const MUSIC_VOLUME_UNDER_SOUND: f64 = 0.3;

impl Clip {
    /// Refuses a track that no source has, and warns of any that cannot be decoded.
    pub(crate) fn check_tracks(&mut self) -> Result<()> {
        let mut most = 0;
        for source in &self.painter.sources {
            let Some(video) = &source.video else { continue };
            most = most.max(video.sounds().len());
            if let count @ 1.. = video.unknown_sounds() {
                let name = &source.name;
                self.warnings.push(format!("{name} has sound tracks that FFmpeg cannot decode ({count})"));
            }
        }
        if let Tracks::Pick(numbers) = &self.list.output.tracks
            && let Some(number) = numbers.iter().find(|number| **number > most)
        {
            refuse!("there is no sound track {number}: the source has {most}");
        }
        Ok(())
    }

    /// The sources' own sound, and the music, which goes into the first track.
    pub(crate) fn cues(&self, timeline: &Timeline) -> Vec<Cue> {
        let mut cues = Vec::new();
        for (number, take) in timeline.takes.iter().enumerate() {
            let Content::Part { index, .. } = take.content else { continue };
            let video = self.painter.sources[self.parts[index].source].video.as_ref();
            let next_overlap = timeline.takes.get(number + 1).map_or(0.0, |next| next.overlap);
            for (track, sound) in video.into_iter().flat_map(Video::sounds).enumerate() {
                cues.extend(self.list.output.tracks.place_of(track).map(|track| Cue {
                    at: take.start,
                    speed: take.speed,
                    fade_in: take.fades[0].max(take.overlap),
                    fade_out: take.fades[1].max(next_overlap),
                    track,
                    ..Cue::new(sound, take.shots[0].source, take.length)
                }));
            }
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
