//! The heap is one for all threads, and gives free pages back by itself.

pub fn give_memory_back() {}
