r'^\p{XDigit}{8}(-\p{XDigit}{4}){3}-\p{XDigit}{12}\z'
