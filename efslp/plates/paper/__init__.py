"""The paper's path from a photo to digits: find, cut, smooth, outline, classify."""
