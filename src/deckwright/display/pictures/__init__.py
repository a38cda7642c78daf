"""What a picture is, what an output needs of it, and where its pixels wait meanwhile."""
