"""matplotlib artists → frames → a canvas. Nothing here knows what an SVM is."""
