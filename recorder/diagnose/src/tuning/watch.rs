//! When a bot is getting somewhere, and what excuses one that is not.

// Looking

/// Samples are at least this far apart, which every tick rate from 10 Hz up can meet.
pub const SAMPLE_SECONDS: f64 = 0.095;

/// A longer silence about a bot counts as this long, since nothing is known of the rest.
pub const LONGEST_SILENCE_SECONDS: f64 = 2.0;

/// However sparse the trace, a verdict rests on this many samples.
pub const LEAST_SAMPLES: f32 = 5.0;

/// Samples from before a stall are kept this long, since its cause may lie there.
pub const LEAD_SECONDS: f64 = 8.0;

/// An episode is judged on this many samples from its start, so a long one takes no more memory. It also
/// bounds the period of a loop that can be seen, at a minute and a half.
pub const MOST_SAMPLES: usize = 900;

/// While memory runs short that number is halved, though never to less than this: ten seconds.
pub const FEWEST_SAMPLES: usize = 100;

/// Trouble has set in after this many samples, when the bot has stopped braking or sliding.
pub const SETTLING_SAMPLES: usize = 15;

/// An excuse or a stall that is shorter than this is a flicker.
pub const FLICKER_SECONDS: f32 = 2.0;

/// A bot that has stalled this long is hindered, so a hold that follows is a breather and not the end of it.
pub const HINDERED_SECONDS: f32 = 1.0;

/// A stall is one wait if the bot spends this share of it in that wait. The rest is stopping and starting.
pub const ONE_WAIT_SHARE: f32 = 0.7;

// Jumps in position

/// A step of more than this many radii may be a jump in position.
pub const JUMP_RADII: f32 = 8.0;

/// It is one if it is also this many times as fast as the bot has been seen to move. A jump pad is less.
pub const JUMP_SPEEDUP: f32 = 4.0;

// Being carried

/// A velocity follows a wish within this cosine: 18°, which allows for rounded positions.
pub const FOLLOWS_WISH_COSINE: f32 = 0.95;

/// A bot rests on what carries its goal if it differs from that by less than this share of its speed.
pub const RESTING_SHARE: f32 = 0.1;

/// Its own legs cannot take it more than this many times as fast as it asks to go.
pub const OUTRUNS_WISH: f32 = 1.3;

/// A prop may be moved less often than every frame, so it counts as moving for this long after.
pub const DECK_SECONDS: f64 = 1.0;

/// A bot stands on a prop if its feet are within this share of its height of it, which is about a step.
pub const UNDERFOOT_HEIGHTS: f32 = 0.25;

/// A goal is on the same deck if it differs from the deck's step by less than this share.
pub const ABOARD_SHARE: f32 = 0.5;

// Props

/// A prop this many radii ahead of a bot's centre is in its way. Bots stop short of a shut door.
pub const AHEAD_RADII: u8 = 4;

/// A lift or door this many radii away, seen from above, may be the link that a bot waits for.
pub const LINK_PROP_RADII: f32 = 20.0;

// Progress

/// A stride is no longer than the bot goes in this time, or a slow and heavy unit would never finish one.
pub const LONGEST_STRIDE_SECONDS: f32 = 1.0;

/// Nor is it shorter than this many radii, for a bot that has yet to show its pace.
pub const SHORTEST_STRIDE_RADII: f32 = 0.25;

/// A bot that asks to go slowly is given the time for this many strides before it is stuck.
pub const PATIENT_STRIDES: f32 = 2.5;

/// A stride is a gain if this share of it brings the bot nearer than ever. No bot walks dead straight.
pub const GAIN_SHARE: f32 = 0.7;

/// A stride at less than this share of the speed that it asks for is creeping, and no progress.
pub const CREEPING_SHARE: f32 = 0.12;

/// The same as a share of its top speed, if its wish is not recorded. It may be sneaking, so this is less.
pub const CREEPING_SHARE_OF_PACE: f32 = 0.06;

/// Strides that are remembered: enough for a loop of a few hundred metres.
pub const REMEMBERED_STRIDES: usize = 256;

/// A stride repeats an old one that ended within this share of its length.
/// Its own last ended a whole one away.
pub const REPEAT_SHARE: f32 = 0.9;

/// And that went the same way within this cosine: 73°. Going back the other way is fresh.
pub const REPEAT_COSINE: f32 = 0.3;

/// Dithering is between two or three goals. A moving goal soon pushes its old places out.
pub const REMEMBERED_GOALS: usize = 4;

/// After turning back this often with nothing gained, no ground nearby is fresh.
pub const SHUTTLING_TURNS: u32 = 3;

/// A pass must be this many times as long as any before it to be a way out.
pub const WAY_OUT: f32 = 1.5;

/// After this many changes of mind, a bot dithers.
pub const DITHERING_TURNS: u32 = 3;

/// A new direction belongs to a change of mind if it comes this soon.
pub const REACTION_SECONDS: f64 = 1.0;

/// A change of mind turns a bot if its way differs by more than this cosine: 60°.
pub const TURNED_COSINE: f32 = 0.5;

/// Changes of mind that are further apart than this have nothing to do with each other.
pub const DITHERING_MEMORY_SECONDS: f64 = 10.0;

/// One pass over old ground may be a change of mind. Travelling this many times its width is a loop.
pub const LOOP_WIDTHS: f32 = 3.0;

/// A bot that runs has not turned back on itself until it has gone this many times the width.
/// A U-turn is less.
pub const TURNING_WIDTHS: f32 = 2.0;

/// After this many widths a bot mills about, even if each lap lies a little beside the last.
pub const MILLING_WIDTHS: f32 = 6.0;

/// Time spent standing on the patch counts as travel at this share of its pace,
/// so pottering about is milling too.
pub const IDLING_SHARE: f32 = 0.5;

/// A fast bot turns wide, so its loop may be as wide as it goes in this time, whatever its radius.
pub const CONFINED_SECONDS: f32 = 1.25;

/// A bot that is given this many new goals nearby is wandering or following, and does not mill about.
pub const WANDERING_GOALS: u32 = 3;

/// With no goal recorded, a bot that rests and then goes this many radii has finished one task for another.
pub const DEPARTURE_RADII: f32 = 4.0;

/// After falling for this long below the level, a bot has left it.
pub const VOID_SECONDS: f32 = 1.0;

// Arriving

/// A game drops a goal in the frame of arrival, which the trace may skip.
/// That frame's step counts up to this.
pub const ARRIVAL_STEP_METRES: f32 = 1.0;

/// A bot that turns away by itself with only this share of the way left has reached something large.
/// One that dithers turns with more than half left.
pub const LAST_SHARE: f32 = 0.35;

/// The same, after a trip longer than any loop that it could be confined to.
pub const LAST_SHARE_OF_TRIP: f32 = 0.5;

/// A bot whose path ends within this many radii of its goal may be at the edge of it.
pub const EDGE_RADII: f32 = 20.0;

/// A bot that stops by itself this many radii from its goal is beside it: next to a leader, or in a crowd.
pub const BESIDE_RADII: f32 = 10.0;

/// A bot within this many radii of where it was put or sent is at its post.
pub const POST_RADII: f32 = 6.0;

// Queues

/// Who is in a bot's way is looked for once it has stalled this long, which spares the search for the rest.
pub const STALLING_SECONDS: f32 = 0.5;

/// Another bot is in the way if it is aside by less than this many times the sum of their radii.
pub const IN_THE_WAY_WIDTHS: f32 = 1.25;

/// Units on tiles stop a whole tile apart, which may be this many radii.
pub const TILE_RADII: f32 = 10.0;

/// A longer chain of blockers is taken to end at its last link.
pub const LONGEST_CHAIN: usize = 24;

/// How far ahead a bot that got through still shows that the way is open, in radii.
pub const LEAD_RADII: f32 = 20.0;

// Fights

/// Within this many radii of its target a bot is in a brawl, whatever goal it has left over.
pub const BRAWL_RADII: f32 = 12.0;

/// A wish across the line of fire within this cosine is strafing: 60° to 120°.
pub const STRAFING_COSINE: f32 = 0.5;

/// Moving by this share of the range to the target is a manoeuvre: it changes the range or the angle.
pub const MANOEUVRE_SHARE: f32 = 0.5;

/// The same in radii, when the trace does not say where the target is.
pub const MANOEUVRE_RADII: f32 = 4.0;

/// Hits excuse a bot only when it has left its errand for this long. Many shoot as they go,
/// and as they stick.
pub const COMMITTED_SECONDS: f64 = 1.5;

/// In a trace that has hits, manoeuvre alone bears a fight out for this many times `fight_seconds`.
pub const BLOODLESS: f32 = 4.0;

/// A bot that landed a hit within this many times `fight_seconds` is still attacking. Siege engines are slow.
pub const ATTACKING: f32 = 2.0;

// Links

/// A wait at a link is looked at from this share of `link_seconds`, in case the bot never gets across.
pub const LINK_DOUBT_SHARE: f32 = 0.35;

/// A bot that comes this many radii nearer to its goal than the link was, or a storey up or down, is across.
pub const ACROSS_RADII: f32 = 8.0;

/// A bot that is still on the link is as good as across once it has been taken this many times its height.
pub const RIDE_HEIGHTS: f32 = 2.0;

// Deaths

/// Twice may be bad luck. This many lives in a row that the level ends at one place are a loop.
pub const LOOP_DEATHS: usize = 3;

/// Deaths within this many radii are at one place: the width of a pool or a gap.
pub const DEATH_PLACE_RADII: f32 = 15.0;

/// A hit this soon before a death explains it, as does an arrival for a unit that is spent at its goal.
pub const BLAME_SECONDS: f64 = 2.0;

/// A clock that leaps more than a day between two frames has been set or has broken, and that is no play.
pub const LONGEST_STEP_SECONDS: f64 = 86_400.0;
