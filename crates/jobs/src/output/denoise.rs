//! Intel Open Image Denoise 2, which is loaded when it is asked for, so that the build needs no library.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::path::PathBuf;
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, anyhow, bail};
use libloading::Library;

/// Names the library's file, or a folder that it is installed in.
const VARIABLE: &str = "PATHSCOPE_OIDN";
const FILE: &str = if cfg!(windows) {
    "OpenImageDenoise.dll"
} else if cfg!(target_os = "macos") {
    "libOpenImageDenoise.2.dylib"
} else {
    "libOpenImageDenoise.so.2"
};
const CPU_DEVICE: c_int = 1;
const FLOAT3: c_int = 3;

type Handle = *mut c_void;
type Pixels = [[f32; 3]];

pub struct Denoiser {
    /// It is never unloaded, since its threads may outlive a device.
    library: &'static Library,
    device: Handle,
}

/// Calls a function of the library by its name and its C signature.
macro_rules! call {
    ($library:expr, $name:ident($($value:expr => $type:ty),*) $(-> $result:ty)?) => {
        $library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name))
            .context("Open Image Denoise must be of version 2")?($($value),*)
    };
}

impl Denoiser {
    /// Fails with a message that says how to get the library.
    pub fn new() -> Result<Self> {
        let library = Box::leak(Box::new(load()?));
        // SAFETY: the signatures are those of `oidn.h`, the name is a C string, and the library
        // takes a null device as an error to report.
        let device = unsafe {
            let device = call!(library, oidnNewDevice(CPU_DEVICE => c_int) -> Handle);
            let threads = rayon::current_num_threads() as c_int;
            call!(library, oidnSetDeviceInt(device => Handle, c"numThreads".as_ptr() => *const c_char, threads => c_int));
            call!(library, oidnCommitDevice(device => Handle));
            device
        };
        let denoiser = Self { library, device };
        denoiser.check().map(|()| denoiser)
    }

    /// The colour, the albedo and the normal, each in rows of this width.
    pub fn denoise(&self, width: usize, inputs: [&Pixels; 3]) -> Result<Vec<[f32; 3]>> {
        let (library, count) = (self.library, inputs[0].len());
        assert!(inputs.iter().all(|it| it.len() == count) && count.is_multiple_of(width));
        let mut output = vec![[0.0; 3]; count];
        let [color, albedo, normal] = inputs.map(|it| it.as_ptr().cast_mut());
        let images = [
            (c"color", color),
            (c"albedo", albedo),
            (c"normal", normal),
            (c"output", output.as_mut_ptr()),
        ];
        // SAFETY: the signatures are those of `oidn.h`. Each image has `count` packed pixels and
        // outlives the filter, which writes only to the output and has finished when it returns.
        unsafe {
            let filter = call!(library, oidnNewFilter(self.device => Handle, c"RT".as_ptr() => *const c_char) -> Handle);
            for (name, pixels) in images {
                call!(library, oidnSetSharedFilterImage(
                    filter => Handle, name.as_ptr() => *const c_char, pixels => *mut [f32; 3], FLOAT3 => c_int,
                    width => usize, count / width => usize, 0 => usize, 0 => usize, 0 => usize
                ));
            }
            call!(library, oidnSetFilterBool(filter => Handle, c"hdr".as_ptr() => *const c_char, true => bool));
            call!(library, oidnCommitFilter(filter => Handle));
            call!(library, oidnExecuteFilter(filter => Handle));
            call!(library, oidnReleaseFilter(filter => Handle));
        }
        self.check().map(|()| output)
    }

    fn check(&self) -> Result<()> {
        let mut message = null();
        // SAFETY: the signature is that of `oidn.h`, and the message is a C string that lasts until
        // the next call.
        unsafe {
            let code = call!(self.library, oidnGetDeviceError(self.device => Handle, &raw mut message => *mut *const c_char) -> c_int);
            if code != 0 {
                let text = if message.is_null() { c"" } else { CStr::from_ptr(message) };
                bail!("Open Image Denoise failed with error {code}: {}", text.to_string_lossy());
            }
        }
        Ok(())
    }

    fn release(&mut self) -> Result<()> {
        let device = std::mem::replace(&mut self.device, null_mut());
        // SAFETY: the signature is that of `oidn.h`, and nothing holds the device any more.
        unsafe { call!(self.library, oidnReleaseDevice(device => Handle)) };
        Ok(())
    }
}

impl Drop for Denoiser {
    fn drop(&mut self) {
        // A library without that function has made no device.
        let _ = self.release();
    }
}

fn load() -> Result<Library> {
    let within =
        |folder: PathBuf| ["", "lib", "bin", "Library/bin"].map(|it| folder.join(it).join(FILE));
    let named = std::env::var_os(VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
    let installed = |folder| within(folder).into_iter().find(|it| it.is_file());
    let path = match named {
        Some(path) => installed(path.clone()).unwrap_or(path),
        None => std::env::var_os("CONDA_PREFIX")
            .and_then(|it| installed(it.into()))
            .unwrap_or(FILE.into()),
    };
    // SAFETY: loading runs the library's initialisers. It is the one that the user has installed or named.
    unsafe { Library::new(&path) }.map_err(|error| {
        anyhow!(
            "--denoise needs Intel Open Image Denoise 2, and {} cannot be loaded ({}). Install it, as with \
             `conda install -c conda-forge openimagedenoise`, or set {VARIABLE} to its folder",
            path.display(),
            std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string)
        )
    })
}
