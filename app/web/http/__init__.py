"""What every route needs: guards, visitors, problems, rendering, languages and sockets."""
