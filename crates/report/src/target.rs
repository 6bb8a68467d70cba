//! Where a page goes, and the limits that follow from that.

/// Where the page goes, which decides how much it can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageTarget {
    /// To a browser on this machine.
    Viewer,
    /// Into a file.
    Report,
}

impl PageTarget {
    pub(crate) fn most_cells(self) -> u32 {
        if self == Self::Viewer { 1 << 22 } else { 1 << 21 }
    }

    pub(crate) fn most_triangles(self) -> usize {
        if self == Self::Viewer { 4_000_000 } else { 400_000 }
    }
}
