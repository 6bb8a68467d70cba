//! Running out of memory is an error with exit status 2, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::temporaries;
use crate::print::terminal;

/// The start of the message, made while there still is memory.
static INPUT: Mutex<String> = Mutex::new(String::new());

/// Names the file that the program is working on.
pub fn blame(input: &Path) {
    let name = format!("{}: ", terminal::plain(&input.to_string_lossy()));
    if let Ok(mut input) = INPUT.lock() {
        *input = name;
    }
}

/// The system's allocator, for a program to make its global one.
pub struct Allocator;

// SAFETY: Each call goes to the system's allocator as it came, and its result is returned unchanged
// or the process ends. Nothing here unwinds, and nothing allocates before the process is ending.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the same contract.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the same contract.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: The caller keeps the same contract, and every block is the system's.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: The caller keeps the same contract, and every block is the system's.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        give_up(size);
    }
    block
}

#[cold]
fn give_up(size: usize) -> ! {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    while IS_ENDING.swap(true, Relaxed) {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    let input = INPUT.try_lock();
    let input = input.as_ref().map_or("", |name| name.as_str());
    _ = writeln!(std::io::stderr(), "error: {input}out of memory: {size} more bytes were refused");
    temporaries::try_delete_and_exit(2)
}
