-- A partition's value becomes a folder's name, where a character may take three.
r'^[ -~]{1,80}\z'
