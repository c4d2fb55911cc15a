//! The messages that have arrived and are not handled yet. A later message can make an earlier one unnecessary.

use std::collections::VecDeque;

use gen_lsp_types::{CancelNotification, DidChangeTextDocumentNotification, Notification as _};
use lsp_server::{Message, RequestId};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Inbox(VecDeque<Message>);

impl Inbox {
    /// Adds a message. If it cancels a request that is still here, that request is removed, and its id is returned.
    pub fn push(&mut self, message: Message) -> Option<RequestId> {
        if let Some(id) = cancelled_id(&message) {
            let is_cancelled =
                |waiting: &Message| matches!(waiting, Message::Request(request) if json!(request.id) == *id);
            let index = self.0.iter().rposition(is_cancelled);
            if let Some(Message::Request(request)) = index.and_then(|index| self.0.remove(index)) {
                return Some(request.id);
            }
        }
        self.0.push_back(message);
        None
    }

    /// Removes the oldest message. Of a run of edits to one document, only the last is returned.
    pub fn pop(&mut self) -> Option<Message> {
        loop {
            let message = self.0.pop_front()?;
            let document = replaced_document(&message);
            if document.is_none() || document != self.0.front().and_then(replaced_document) {
                return Some(message);
            }
        }
    }
}

fn params_of<'a>(message: &'a Message, method: &str) -> Option<&'a Value> {
    match message {
        Message::Notification(notification) if notification.method == method => Some(&notification.params),
        _ => None,
    }
}

fn cancelled_id(message: &Message) -> Option<&Value> {
    params_of(message, CancelNotification::METHOD.as_str())?.get("id")
}

/// Returns the URI of the document whose whole text a message replaces.
fn replaced_document(message: &Message) -> Option<&str> {
    let params = params_of(message, DidChangeTextDocumentNotification::METHOD.as_str())?;
    let change = params["contentChanges"].as_array()?.last()?;
    params["textDocument"]["uri"].as_str().filter(|_| change["range"].is_null())
}

#[cfg(test)]
mod tests {
    use lsp_server::{Notification, Request};

    use super::*;

    fn edit(uri: &str, version: i32) -> Message {
        let params =
            json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "text": "" }] });
        Notification::new("textDocument/didChange".to_owned(), params).into()
    }

    fn hover(id: i32) -> Message {
        Request::new(id.into(), "textDocument/hover".to_owned(), ()).into()
    }

    #[test]
    fn edits_are_merged_unless_a_request_that_is_still_wanted_lies_between_them() {
        let mut inbox = Inbox::default();
        for message in
            [edit("a", 1), edit("a", 2), hover(1), edit("a", 3), hover(2), edit("a", 4), edit("b", 1)]
        {
            assert_eq!(inbox.push(message), None);
        }
        let cancel = Notification::new("$/cancelRequest".to_owned(), json!({ "id": 2 }));
        assert_eq!(inbox.push(cancel.into()), Some(2.into()));

        let handled: Vec<_> = std::iter::from_fn(|| inbox.pop()).collect();
        assert_eq!(json!(handled), json!([edit("a", 2), hover(1), edit("a", 4), edit("b", 1)]));
    }
}
