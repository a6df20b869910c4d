//! Progress, warnings and errors.

/// As `eprintln!`, but the work goes on when standard error is full or its reader has gone.
macro_rules! say {
    ($($words:tt)*) => {
        drop(std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{}\n", format_args!($($words)*))))
    };
}
