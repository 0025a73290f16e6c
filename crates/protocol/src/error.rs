boundary! {
    /// Stable names for what can stop a run. Views choose their remedy by these.
    #[derive(Copy, Eq)]
    pub enum ErrorCode {
        BadPicture,
        BadOptions,
        BadModel,
        TooLarge,
        /// The mockup could not be lined up with the page, or most of the page could not be checked.
        NotComparable,
        Unscriptable,
        AccessLapsed,
        Navigated,
        Unreachable,
        CaptureFailed,
        Cancelled,
        Internal,
    }

    #[derive(thiserror::Error)]
    #[error("{message}")]
    pub struct Failure {
        pub code: ErrorCode,
        /// The cause and what to do about it, in full sentences.
        pub message: String,
    }
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}
