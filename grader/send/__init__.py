"""Returns the replies to the students: by SMTP, or as drafts in the instructor's mailbox."""
