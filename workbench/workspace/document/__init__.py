"""What a tab shows, without Qt. Widgets observe a document and send it commands."""
