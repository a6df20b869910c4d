//! Tone mapping: HDR in BT.2020, as an ordinary screen can show it.

use ffmpeg_next::color::TransferCharacteristic;

/// Where a game's white lies, in cd/m², by ITU-R BT.2408. Light here counts in these.
const WHITE: f32 = 203.0;
/// Light up to this is kept as it is. All that is brighter shares the room above.
const KNEE: f32 = 0.6;
const SCREEN_GAMMA: f32 = 2.4;
const TO_BT709: [[f32; 3]; 3] =
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]];
/// The size of both tables.
const STEPS: usize = 4096;

/// How a signal stands for light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hdr {
    Pq,
    Hlg,
}

impl Hdr {
    pub fn of(transfer: TransferCharacteristic) -> Option<Self> {
        match transfer {
            TransferCharacteristic::SMPTE2084 => Some(Self::Pq),
            TransferCharacteristic::ARIB_STD_B67 => Some(Self::Hlg),
            _ => None,
        }
    }

    /// In cd/m², by the curves of ITU-R BT.2100. HLG is taken to be on a screen of 1,000.
    fn light(self, signal: f32) -> f32 {
        match self {
            Self::Pq => {
                let root = signal.powf(1.0 / 78.843_75);
                10_000.0 * ((root - 0.835_937_5).max(0.0) / (18.851_562 - 18.6875 * root)).powf(6.277_395)
            }
            Self::Hlg => {
                let scene = match signal <= 0.5 {
                    true => signal * signal / 3.0,
                    false => (((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0,
                };
                1000.0 * scene.powf(1.2)
            }
        }
    }
}

pub(crate) struct ToneMap {
    pub hdr: Hdr,
    light_of_signal: Vec<f32>,
    /// By the square root of the light, which gives the shadows their share of the steps.
    level_of_root: Vec<u8>,
}

impl ToneMap {
    pub fn new(hdr: Hdr) -> Self {
        let steps = (0..STEPS).map(|step| step as f32 / (STEPS - 1) as f32);
        Self {
            hdr,
            light_of_signal: steps.clone().map(|signal| hdr.light(signal) / WHITE).collect(),
            level_of_root: steps.map(|root| (root.powf(2.0 / SCREEN_GAMMA) * 255.0).round() as u8).collect(),
        }
    }

    /// From red, green and blue of 16 bits each, to RGBA.
    pub fn pixel(&self, signal: [u16; 3]) -> [u8; 4] {
        let wide = signal.map(|channel| self.light_of_signal[usize::from(channel) * STEPS / 65_536]);
        let light = TO_BT709.map(|row| (row[0] * wide[0] + row[1] * wide[1] + row[2] * wide[2]).max(0.0));
        // One factor for all three keeps the hue.
        let brightest = light[0].max(light[1]).max(light[2]);
        let excess = brightest - KNEE;
        let factor = match excess > 0.0 {
            true => (KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE)) / brightest,
            false => 1.0,
        };
        let step = |channel: f32| ((channel * factor).sqrt().min(1.0) * (STEPS - 1) as f32) as usize;
        let [red, green, blue] = light.map(|channel| self.level_of_root[step(channel)]);
        [red, green, blue, 255]
    }
}
