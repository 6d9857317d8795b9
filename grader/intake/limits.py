"""What intake accepts. Each limit is far above real use; `docs/reference/grading.md` states them."""

MB = 1_000_000

FILE_BYTES = 25 * MB
SUBMISSION_BYTES = 100 * MB  # once unpacked
SUBMISSION_FILES = 1_000
ARCHIVE_ENTRIES = 20_000  # litter included: a zipped virtual environment holds thousands
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 20
MESSAGE_BYTES = 75 * MB
MESSAGE_LINES = 1_200_000  # as many as that size takes in base64
MESSAGE_PARTS = 500
MESSAGE_DEPTH = 20
HEADER_BYTES = 20_000  # of one header
TABLE_BYTES = 20 * MB  # a roster or a worksheet
TABLE_ROWS = 200_000
GROUP_SIZE = 8  # beyond it, a message was sent to the class rather than by a group
