"""The same three people, as mail programs, gradebooks, forms and printers lay them out."""

KINDS = {
    "one line": "Léa Roy, Tom Hill, Al King",
    "one line, with and": "Léa Roy, Tom Hill and Al King",
    "one line, semicolons": "Roy, Léa; Hill, Tom; King, Al;",
    "to, commas": 'Léa Roy <l@x.fr>, "Hill, Tom" <t@x.fr>, Al King <a@x.fr>',
    "to, unquoted surnames": "Roy, Léa <l@x.fr>; Hill, Tom <t@x.fr>; 'Al King' <a@x.fr>",
    "to, wrapped": "To: Léa Roy <l@x.fr>, Tom\n Hill <t@x.fr>, bare@x.fr,\n Al King <a@x.fr>",
    "to, no addresses": "To: Léa Roy; Tom Hill; Al King",
    "to, round brackets": "Léa Roy (l@x.fr); Tom Hill (t@x.fr); Al King [mailto:a@x.fr]",
    "to, some without address": "Léa Roy; Tom Hill <t@x.fr>; Al King",
    "to, a line each": '"Roy, Léa" <l@x.fr>,\n"Hill, Tom" <t@x.fr>,\nAl King <a@x.fr>',
    "to, encoded": "To: =?UTF-8?Q?L=C3=A9a_Roy?= <l@x.fr>, Tom Hill <t@x.fr>, Al King <a@x.fr>",
    "whole mail": "From: Pat Boss <p@x.fr>\nSent: Monday, May 4, 2026 9:00 AM\nTo: Léa Roy <l@x.fr>; Tom Hill <t@x.fr>"
    "\nCc: Al King <a@x.fr>\nSubject: Stud class\n\nHello all,\nSee you then",
    "whole mail, French": "De : Pat Boss <p@x.fr>\nÀ : Léa Roy <l@x.fr>; Tom Hill <t@x.fr>; Al King <a@x.fr>"
    "\nObjet : Stud",
    "gradebook, two columns": '"First name",Surname,"ID number","Email address","Course total (Real)"\n'
    "Léa,Roy,1,l@x.fr,9\nTom,Hill,2,t@x.fr,8\nAl,King,3,a@x.fr,-\nOverall average,,,,8.5",
    "gradebook, dates and points": "Last Name,First Name,Email Address,Quiz\nDate,,,4 May\nPoints,,,10\n"
    "Class average,,,8\nRoy,Léa,l@x.fr,9\nHill,Tom,t@x.fr,8\nKing,Al,a@x.fr,",
    "gradebook, preview user": '"Last Name"\t"First Name"\t"Username"\n"Roy"\t"Léa"\t"lroy"\n"Hill"\t"Tom"\t"thill"\n'
    '"King"\t"Al"\t"aking"\n"Boss_PreviewUser"\t"Pat"\t"pboss_previewuser"',
    "gradebook, marked ids": "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#1,#lroy,Roy,Léa,#\n"
    "#2,#thill,Hill,Tom,#\n#3,#aking,King,Al,#\n#9,#demo,ZZStudent,ZZDemo,#",
    "meeting report": "1. Summary\nMeeting title\tStud\n\n2. Participants\nName\tFirst Join\tEmail\n"
    "Léa Roy\t9:00\tl@x.fr\nTom Hill (Guest)\t9:01\t\nAl King\t9:02\ta@x.fr\n\n3. In-Meeting Activities",
    "form, a question": "Timestamp,Email Address,What is your full name?,Manager's name\n"
    "5/4/2026 9:00,l@x.fr,Léa Roy,Pat Boss\n5/4/2026 9:01,t@x.fr,Tom Hill,Pat Boss\n"
    "5/4/2026 9:02,a@x.fr,Al King,Jo Day",
    "form, French": "Horodateur;Quel est votre prénom ?;Quel est votre nom ?\n4/5/2026;Léa;Roy\n4/5/2026;Tom;Hill\n"
    "4/5/2026;Al;King",
    "form, anonymous": "ID,Start time,Email,Name,Your name\n1,5/4/26,anonymous,,Léa Roy\n2,5/4/26,anonymous,,Tom Hill\n"
    "3,5/4/26,anonymous,,Al King",
    "form, three heads": 'StartDate,Q1\nStart Date,Full name\n"{""ImportId"":""s""}","{""ImportId"":""q""}"\n'
    "2026-05-04,Léa Roy\n2026-05-04,Tom Hill\n2026-05-04,Al King",
    "form, unknown question": "Timestamp,Who are you?,Best game\n5/4/2026,Léa Roy,Razz\n5/4/2026,Tom Hill,Stud\n"
    "5/4/2026,Al King,Razz",
    "unknown header, by word": "Shift,Colleague\nDay,Léa Roy\nSwing,Tom Hill\nGrave,Al King",
    "unknown header, over data": "Who,Since\nLéa Roy,2019\nTom Hill,2020\nAl King,2021",
    "unknown header, one column": "Team Member\nLéa Roy\nTom Hill\nAl King",
    "no header, shifts": "Léa Roy, Day\nTom Hill, Swing\nAl King, Day",
    "no header, group first": "Blue,Léa Roy\nBlue,Tom Hill\nBlue,Al King",
    "printed, two pages": "Lakeside Card Room\nInstructor: Pat Boss\nName\n-----\nLéa Roy\nTom Hill\nPage 1 of 2\n\f"
    "Lakeside Card Room\nName\nAl King\n- 2 -\nPrinted on 4 May\n3 trainees enrolled\nEnd of report",
    "printed, lined up": "Stud class, May\n\nNo.  Name          Shift   Signature\n1    Roy, Léa      Day     ______\n"
    "2    Hill, Tom     Swing   ______\n3    King, Al      Day     ______\n\nTotal: 3          Page 1/1",
    "printed, to sign": "Sign-in sheet\n☐ Léa Roy ________\n☐ Tom Hill ________\n☐ Al King ________\n3 stagiaires",
    "printed, no header": "Cours de stud\nLéa Roy - jour\nTom Hill 06 12 34 56 78\nAl King\nPage 1 sur 1",
    "printed, two columns": "1. Léa Roy        3. Al King\n2. Tom Hill",
    "printed, in groups": "Léa Roy\nTom Hill\n\nWaiting list\nAl King\n\nAbsent",
    "to, with oneself and roles": "To: Roy, Léa (Student) <l@x.fr>; Tom Hill <t@x.fr>; Al King <a@x.fr>; me <m@x.fr>",
    "address book": "Name,Given Name,Family Name\nLéa Roy,Léa,Roy\nTom Hill,,\nAl King,Al,King",
    "printed, single spaces": "Lakeside Dealer School\nNo. Student Name Student ID Status\n1 Roy, Léa 204310 Enrolled\n"
    "2 Hill, Tom 204347 Enrolled\nPrinted 5/4/2026 Page 1 of 2\n3 King, Al 204384 Enrolled\nTotal students: 3",
    "printed, badge numbers": "Léa Roy B10231 Day\nTom Hill B10232 Swing\nAl King B10233 Day",
    "a chat": "*Stud, Saturday* ♠️\nAdd your name below 👇\n\n1. Léa Roy ✅\n2.Tom Hill (paid)\n3) Al King 🙏\n4.",
    "a chat, emoji for bullets": "✅ Léa Roy\n✔️ Tom Hill\n👍 Al King",
    "a message, bullets": "Hi Pat,\n\nThese three start soon\n•\tLéa Roy\n•\tTom Hill\n•\tAl King\n\nBest regards,\n"
    "Jo Day\nHuman Resources",
    "a message, French": "Bonjour Pat,\nLéa Roy\nTom Hill\nAl King\nCordialement,\nJo Day",
    "a teacher among them": "Name\tRole\nPat Boss\tTeacher\nLéa Roy\tStudent\nTom Hill\tStudent\nAl King\tStudent",
    "teachers all": "Name,Role\nLéa Roy,Instructor\nTom Hill,Instructor\nAl King,Supervisor",
    "meeting report, host and robot": "Name (Original Name),Guest\nPat Boss (Host),No\nLéa Roy,Yes\nTom Hill,Yes\n"
    "Al King,Yes\nPat's Notetaker,Yes",
    "tickets": "First Name,Last Name,Status\nLéa,Roy,Attending\nJo,Day,Not Attending\nTom,Hill,Attending\nAl,King,",
    "a column for each group": "Morning,Group B\nLéa Roy,Al King\nTom Hill,",
    "names beside their supervisors": "Dealer,Shift lead\nLéa Roy,Pat Boss\nTom Hill,Jo Day\nAl King,Mo Lee",
    "markdown table": "| Name | Shift |\n|---|---|\n| Léa Roy | Day |\n| Tom Hill | Day |\n| Al King | Day |",
}
