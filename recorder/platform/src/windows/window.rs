//! The desktop and other programs' windows, in true pixels.

use windows_sys::{
    Win32::{
        Foundation::{HWND, LPARAM, POINT, RECT, TRUE},
        Graphics::{
            Dwm::{DWMWA_CLOAKED, DwmGetWindowAttribute},
            Gdi::ClientToScreen,
        },
        UI::{
            HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext},
            WindowsAndMessaging::{
                EnumWindows, GetClassNameW, GetClientRect, GetSystemMetrics, GetWindowTextW,
                GetWindowThreadProcessId, IsIconic, IsWindow, IsWindowVisible, PostMessageW,
                SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN, SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN, WM_CLOSE,
            },
        },
    },
    core::BOOL,
};

/// It is counted from the main monitor's top left, so another monitor may lie below zero.
#[derive(Clone, Copy)]
pub struct Rectangle {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rectangle {
    /// Round every monitor.
    pub fn of_desktop() -> Self {
        // SAFETY: neither touches memory. Without the first, Windows scales what it tells by the display's zoom.
        let [left, top, width, height] = unsafe {
            SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
            [SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN]
                .map(|it| GetSystemMetrics(it))
        };
        Self { left, top, right: left + width, bottom: top + height }
    }
}

/// A handle is only a number that Windows looks up, so that of a closed window is safe to use.
#[derive(Clone, Copy)]
pub struct Window(usize);

impl Window {
    /// Those with a button on the task bar or on show, from the top down. A console belongs to no one program, and
    /// is left out.
    pub fn all() -> Vec<Self> {
        extern "system" fn add(window: HWND, windows: LPARAM) -> BOOL {
            // SAFETY: it is the vector below, which nothing else uses until `EnumWindows` returns.
            unsafe { &mut *(windows as *mut Vec<Window>) }.push(Window(window as usize));
            TRUE
        }
        let mut windows = Vec::<Self>::new();
        // SAFETY: see `add`.
        unsafe { EnumWindows(Some(add), (&raw mut windows) as LPARAM) };
        let is_console =
            |it: &Self| matches!(&*it.text(GetClassNameW), "ConsoleWindowClass" | "PseudoConsoleWindow");
        windows.retain(|window| window.is_visible() && !is_console(window));
        windows
    }

    pub fn exists(self) -> bool {
        // SAFETY: it touches no memory.
        unsafe { IsWindow(self.handle()) != 0 }
    }

    pub fn title(self) -> String {
        self.text(GetWindowTextW)
    }

    /// What lies inside its frame. `None` while it is minimised, hidden or on another desktop.
    pub fn inside(self) -> Option<Rectangle> {
        let (mut size, mut corner, mut cloaks) = (RECT::default(), POINT::default(), 0_u32);
        // SAFETY: each pointer is to a local of the type and size that is asked for.
        let is_shown = unsafe {
            DwmGetWindowAttribute(self.handle(), DWMWA_CLOAKED.cast_unsigned(), (&raw mut cloaks).cast(), 4);
            IsIconic(self.handle()) == 0
                && GetClientRect(self.handle(), &mut size) != 0
                && ClientToScreen(self.handle(), &mut corner) != 0
        };
        let POINT { x: left, y: top } = corner;
        let inside = Rectangle { left, top, right: left + size.right, bottom: top + size.bottom };
        (is_shown && cloaks == 0 && self.is_visible()).then_some(inside)
    }

    pub(super) fn process(self) -> u32 {
        let mut process = 0;
        // SAFETY: the pointer is to a local.
        unsafe { GetWindowThreadProcessId(self.handle(), &mut process) };
        process
    }

    pub(super) fn close(self) {
        // SAFETY: this message carries no pointers.
        unsafe { PostMessageW(self.handle(), WM_CLOSE, 0, 0) };
    }

    fn is_visible(self) -> bool {
        // SAFETY: it touches no memory.
        unsafe { IsWindowVisible(self.handle()) != 0 }
    }

    fn text(self, read: unsafe extern "system" fn(HWND, *mut u16, i32) -> i32) -> String {
        let mut text = [0; 256];
        // SAFETY: it writes no more than the length that it is given.
        let length = unsafe { read(self.handle(), text.as_mut_ptr(), text.len() as i32) };
        String::from_utf16_lossy(&text[..length.max(0) as usize])
    }

    fn handle(self) -> HWND {
        self.0 as HWND
    }
}
