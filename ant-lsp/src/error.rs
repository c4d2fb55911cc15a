//! The errors that end a session.

use std::io;

use lsp_server::ProtocolError;

/// The reason why a session did not end with `shutdown` and then `exit`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The connection was closed before `shutdown`.
    #[error("the editor left without `shutdown` and `exit`")]
    Disconnected,
    /// The editor sent `exit` first.
    #[error("the editor sent `exit` before `shutdown`")]
    ExitBeforeShutdown,
    /// The editor did not follow the protocol's opening handshake.
    #[error(transparent)]
    Handshake(ProtocolError),
    /// The operating system could not start one of the server's threads.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The server panicked outside the handling of a message.
    #[error("the language server panicked")]
    Panicked,
}

impl From<ProtocolError> for ServeError {
    fn from(error: ProtocolError) -> Self {
        if error.channel_is_disconnected() { ServeError::Disconnected } else { ServeError::Handshake(error) }
    }
}
