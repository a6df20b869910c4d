mod crashes;
mod damage;
mod drafts;
mod reading;
mod round_trip;
mod sample;
mod versions;
