"""Who someone is: guests, passwords, sign-ins, instructors and throttling."""
