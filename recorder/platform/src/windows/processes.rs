//! Which program has started which.

use std::{
    collections::HashMap,
    iter,
    os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle},
};

use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, PROCESSENTRY32W, Process32FirstW, Process32NextW, TH32CS_SNAPPROCESS,
};

use super::Window;

/// Ids are used again, so parents can seem to go round in a circle.
const LONGEST_LINEAGE: usize = 16;

/// Each one's parent and its file's name, by id.
#[derive(Default)]
pub struct Processes(HashMap<u32, (u32, String)>);

impl Processes {
    pub fn now() -> Self {
        // SAFETY: the result is a new handle or the invalid one.
        let list =
            unsafe { HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0)) };
        let Ok(list) = OwnedHandle::try_from(list) else { return Self::default() };
        let mut entry = PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..Default::default() };
        let mut processes = HashMap::new();
        loop {
            let read = if processes.is_empty() { Process32FirstW } else { Process32NextW };
            // SAFETY: the handle is open, and the entry tells its own size.
            if unsafe { read(list.as_raw_handle(), &mut entry) } == 0 {
                return Self(processes);
            }
            let name = entry.szExeFile.split(|&unit| unit == 0).next().unwrap_or_default();
            processes
                .insert(entry.th32ProcessID, (entry.th32ParentProcessID, String::from_utf16_lossy(name)));
        }
    }

    /// The ids and names of a process, its parent, and so on for as long as they still run.
    pub fn lineage(&self, id: u32) -> impl Iterator<Item = (u32, &str)> {
        let ids = iter::successors(Some(id), |id| Some(self.0.get(id)?.0)).take(LONGEST_LINEAGE);
        ids.map_while(|id| Some((id, self.0.get(&id)?.1.as_str())))
    }

    /// Those of a process, and of any that it has started.
    pub fn windows_of(&self, process: u32) -> Vec<Window> {
        let is_its = |window: &Window| self.lineage(window.process()).any(|(id, _)| id == process);
        Window::all().into_iter().filter(is_its).collect()
    }
}
