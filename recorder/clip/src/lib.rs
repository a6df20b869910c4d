//! Internal to Botscope.
