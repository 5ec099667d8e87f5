"""What the window, the command and the API do: open, run, save and export."""
