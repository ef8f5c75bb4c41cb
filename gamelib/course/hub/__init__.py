"""A class server: JupyterHub on one Linux machine, with an account for each student."""
