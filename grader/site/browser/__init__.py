"""The Python that runs in a student's browser, on Pyodide: the judge in one worker, children in others."""
