"""What makes and uses signals: terminals, plates, triggers, gates and sockets."""
