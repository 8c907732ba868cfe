// Tells the server the time zone, so that dates and the puzzle of the day follow the visitor's own day.
// biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
document.cookie = `pylos_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=34560000; samesite=lax`;
