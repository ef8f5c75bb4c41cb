"""What any program needs: errors, argument checks, files, tables and progress bars."""
