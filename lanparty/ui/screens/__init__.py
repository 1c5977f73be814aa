"""The screens, a folder for each part of the night. What several share lies here."""
