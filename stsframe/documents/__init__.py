"""Jobs on whole documents: what changed between two versions, and what a source supports."""
