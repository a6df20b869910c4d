#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "nothing here can draw ({0}). With no GPU, install a software Vulkan driver: on Debian or \
         Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers`"
    )]
    NoDevice(String),
    #[error("cannot draw a {0}x{1} picture on this device")]
    Size(u32, u32),
    #[error("drawing failed: {0}")]
    Lost(String),
}
