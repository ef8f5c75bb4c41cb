"""The playtest report: evidence is gathered, exactly or by simulation, then judged and drawn."""
