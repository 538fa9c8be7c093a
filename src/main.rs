//! The `maskworld` command.

// The model frees and takes megabytes at every layer; the system allocator hands them back to the kernel each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // candle's own pool spins while it waits, and would take a core from the matrix kernels.
    if std::env::var_os("CANDLE_NUM_THREADS").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("CANDLE_NUM_THREADS", "1") };
    }
    maskworld::main()
}
