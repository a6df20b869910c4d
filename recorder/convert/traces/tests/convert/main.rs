mod csv;
mod lines;
mod read;
mod round_trip;
