mod crashes;
mod damage;
mod drafts;
mod props;
mod reading;
mod round_trip;
mod sample;
mod versions;
