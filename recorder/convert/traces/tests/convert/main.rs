mod csv;
mod lines;
mod non_finite;
mod read;
mod round_trip;
