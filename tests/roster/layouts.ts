/** Made-up people, in layouts that systems and people use. `want` has "name|id|email" for each person. */
const [MQ, TF, IO] = ['mara.quill@example.edu', 'tobin.fenwick@example.edu', 'ines.ostrow@example.edu'];
const NAMES = ['Mara Quill||', 'Tobin Fenwick||', 'Ines Ostrow||'];
const EMAILS = [`Mara Quill||${MQ}`, `Tobin Fenwick||${TF}`, `Ines Ostrow||${IO}`];
const IDS = ['Mara Quill|0731001|', 'Tobin Fenwick|0731002|', 'Ines Ostrow|0731003|'];
const ALL = [`Mara Quill|0731001|${MQ}`, `Tobin Fenwick|0731002|${TF}`, `Ines Ostrow|0731003|${IO}`];
const PEOPLE = [
  { F: 'Mara', L: 'Quill', I: '0731001', E: MQ, U: 'mquill', N: '1' },
  { F: 'Tobin', L: 'Fenwick', I: '0731002', E: TF, U: 'tfenwick', N: '2' },
  { F: 'Ines', L: 'Ostrow', I: '0731003', E: IO, U: 'iostrow', N: '3' },
];

/** The line with a `$` comes once for each person: $F first name, $L surname, $I id, $E email, $U login, $N count. */
export function filled(template: string) {
  return template.replace(/^.*\$[FLIEUN].*$/gm, (line) =>
    PEOPLE.map((person) => line.replace(/\$([FLIEUN])/g, (_, key: 'F') => person[key])).join('\n'),
  );
}

const TEMPLATES: [string, string, string[]][] = [
  [
    'a form with a name mistyped',
    'Timestamp,Name,Student ID\n10/2/2026 9:00,$F $L,$I\n10/2/2026 9:30,Mara Qull,0731001',
    IDS,
  ],
  [
    'Typeform',
    "#,What's your first name?,And your last name?,What's your email address?,Start Date (UTC)\nab12cd34ef56gh7$N,$F,$L,$E,2026-10-02 09:00:00",
    EMAILS,
  ],
  [
    'SurveyMonkey',
    'Respondent ID,Start Date,Email Address,First Name,Last Name,Contact Information,\n,,,,,Name,Email Address\n1140000000$N,10/02/2026 09:00:00 AM,,,,$F $L,$E',
    EMAILS,
  ],
  [
    'Canvas in French',
    `Étudiant;ID;ID utilisateur SIS;Identifiant de connexion SIS;Section;Essai (123)\n    Points possibles;;;;;10,00\n$L, $F;50$N;$I;$U;A;8,5\nTest, Étudiant;599;;${'0a'.repeat(20)};A;`,
    IDS,
  ],
  [
    'a form that asks for the surname first',
    'Horodateur,Nom et prénom,Promotion\n02/10/2026 09:00:0$N,$L $F,Master 1',
    NAMES,
  ],
  ['a sheet with phone numbers', 'Name;Festnetztelefon;Postnummer\n$F $L;047512000$N;900$N', NAMES],
  [
    'a sheet with a caption and statistics',
    'Last name,First name,ID,Mark\nEnrolled,,,\n$L,$F,$I,8\nStandard Deviation,,,1.2',
    IDS,
  ],
  ['names after their addresses', '$E ($F $L)', EMAILS],
  [
    'Gradescope',
    'First Name,Last Name,SID,Email,Sections,HW 1,HW 1 - Max Points,HW 1 - Submission Time\n$F,$L,$I,$E,A,9.5,10.0,2026-10-02 09:00:00 -0700',
    ALL,
  ],
  [
    'Canvas with split names',
    'LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Essay (123)\n    Points Possible,,,,,,10\n$L,$F,50$N,$I,$U,A,8',
    IDS,
  ],
  [
    'Canvas groups',
    'name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id\n"$L, $F",4410$N,$I,$U,ECON 101,Red Team,8801',
    IDS,
  ],
  [
    'Canvas analytics',
    'Student Name,Student ID,Student SIS ID,Email,Section Name\n$F $L,44$N,$I,$E,Autumn Cohort',
    ALL,
  ],
  [
    'Moodle in German',
    'Vorname;Nachname;ID-Nummer;Institution;Abteilung;E-Mail-Adresse;Test: Name finden (Punkte);Zuletzt aus diesem Kurs geladen\n$F;$L;$I;;;$E;7,5;1790000000',
    ALL,
  ],
  [
    'Moodle in French',
    'Prénom,"Nom de famille","Numéro d’identification",Institution,Département,"Adresse de courriel","Total du cours (Brut)"\n$F,$L,$I,,,$E,-',
    ALL,
  ],
  [
    'Moodle in Spanish',
    'Nombre,Apellido(s),"Número de ID",Institución,Departamento,"Dirección de correo"\n$F,$L,$I,,,$E',
    ALL,
  ],
  [
    'a Moodle grading sheet',
    'Identifier,Full name,Email address,Status,Grade,Maximum Grade\nParticipant 90$N,$F $L,$E,No submission,,100.00',
    EMAILS,
  ],
  [
    'a Moodle quiz',
    'Surname,First name,Email address,State,Started on,Grade/10.00\n$L,$F,$E,Finished,2 October 2026 9:00 AM,8.00\nOverall average,,,,,8.00',
    EMAILS,
  ],
  ['Sakai', '"Student ID","Name","Essay [10]","* Essay"\n"$I","$L, $F","8",""', IDS],
  ['Schoology', 'First Name,Last Name,Unique User ID,Username,Essay\n$F,$L,$I,$U,9', IDS],
  ['ILIAS', 'Benutzername;Vorname;Nachname;Matrikelnummer;E-Mail;Rolle/Status\n$U;$F;$L;$I;$E;Kursmitglied', ALL],
  [
    'Stud.IP',
    '"Anrede";"Titel";"Vorname";"Nachname";"Titel2";"Nutzername";"Privatadr";"Privatnr";"E-Mail";"Anmeldedatum";"Matrikelnummer";"Studiengänge"\n"Frau";"";"$F";"$L";"";"$U";"";"";"$E";"02.10.2026 09:00:00";"$I";"Wirtschaft Bachelor 3"',
    ALL,
  ],
  [
    'an exam office',
    'Verhandlung WS 2026/27;;;\nstartHISsheet;;;endHISsheet\nmtknr;nachname;vorname;bewertung\n$I;$L;$F;\nendHISsheet;;;',
    IDS,
  ],
  [
    'Banner',
    'Course Information,,,\nCourse Title,Negotiation - ECON 101,,\nTerm,Fall 2026 - 202640,,\nCRN,41234,,\n,,,\nSummary Class List,,,\nStudent Name,ID,Registration Status,Level\n"$L, $F",$I,**Web Registered**,Undergraduate',
    IDS,
  ],
  [
    'PeopleSoft',
    'Notify,ID,Name,Grade Basis,Units,Program and Plan,Level\n,$I,"$L,$F",Graded,3.00,Arts - Economics,Junior',
    IDS,
  ],
  [
    'a list with advisers',
    'Student,Advisor,Advisor Email,Student Email,Mobile\n$F $L,Pat Host,pat@example.edu,$E,555123000$N',
    EMAILS,
  ],
  ['Piazza', 'name,email,role,groups\n$F $L,$E,Student,', EMAILS],
  [
    'Eventbrite',
    'Order #,Order Date,First Name,Last Name,Email,Quantity,Ticket Type,Barcode #\n880000$N,2026-10-02 09:00:00,$F,$L,$E,1,General Admission,99000000$N',
    EMAILS,
  ],
  [
    'Mailchimp',
    'Email Address,First Name,Last Name,Address,Phone Number,MEMBER_RATING,OPTIN_TIME,LEID,EUID\n$E,$F,$L,,,2,2026-10-02 09:00:00,4400123$N,ab12cd34e$N',
    EMAILS,
  ],
  [
    'Google Contacts',
    'First Name,Middle Name,Last Name,Phonetic First Name,Name Prefix,Nickname,Organization Name,Labels,E-mail 1 - Label,E-mail 1 - Value\n$F,,$L,,,,Example U,* myContacts,* Work,$E',
    EMAILS,
  ],
  [
    'Outlook contacts',
    'Title,First Name,Middle Name,Last Name,Company,Business Phone,E-mail Address,E-mail Type,E-mail Display Name\n,$F,,$L,Acme,,$E,SMTP,$F $L ($E)',
    EMAILS,
  ],
  [
    'Google Groups',
    'Members for group econ101\nEmail address,Nickname,Group status,Email status,Email preference,Join year,Join month\n$E,$F $L,member,,email,2026,10',
    EMAILS,
  ],
  [
    'Google Forms',
    'Timestamp,Email Address,What is your full name?,Student number (7 digits),Name one thing you hope to learn\n10/2/2026 9:00:0$N,$E,$F $L,$I,How to say no $N',
    ALL,
  ],
  [
    'an anonymous Microsoft form',
    'Id,Start time,Completion time,Email,Name,Your name,Your university email\n$N,10/2/26 9:00,10/2/26 9:02,anonymous,,$F $L,$E',
    EMAILS,
  ],
  [
    'a form with a typo mended',
    `Timestamp,Name,Email\n2026/10/02 9:00,$F $L,$E\n2026/10/02 9:30,mara qiull,${MQ.toUpperCase()}`,
    EMAILS,
  ],
  [
    'Qualtrics',
    'StartDate,IPAddress,ResponseId,RecipientLastName,RecipientFirstName,RecipientEmail,Q1\nStart Date,IP Address,Response ID,Recipient Last Name,Recipient First Name,Recipient Email,Which session?\n"{""ImportId"":""startDate""}","{""ImportId"":""ipAddress""}","{""ImportId"":""_recordId""}","{""ImportId"":""recipientLastName""}","{""ImportId"":""recipientFirstName""}","{""ImportId"":""recipientEmail""}","{""ImportId"":""QID1""}"\n2026-10-02 09:00:00,192.0.2.$N,R_1a2b3c4d$N,$L,$F,$E,Morning',
    EMAILS,
  ],
  [
    'Zoom with a summary',
    'Meeting ID,Topic,Start Time,End Time,User Email,Duration (Minutes),Participants\n81234567890,Bargaining Session,10/02/2026 09:00:00 AM,10/02/2026 10:15:00 AM,pat@example.edu,75,3\n\nName (Original Name),User Email,Total Duration (Minutes),Guest\n$F $L (she/her),$E,70,No',
    EMAILS,
  ],
  [
    'Zoom with guests only',
    'Topic,ID,Host,Duration (minutes),Start time,End time,Participants\nBargaining,81234567890,Pat Host (pat@example.edu),75,10/02/2026 09:00:00 AM,10/02/2026 10:15:00 AM,3\n\nName (original name),Email,Total duration (minutes),Guest\n$F $L,,70,Yes',
    NAMES,
  ],
  [
    'Zoom in German',
    'Name (Originalname),Benutzer-E-Mail,Beitrittszeit,Dauer (Minuten),Gast\niPhone ($F $L),$E,02.10.2026 09:00:00,70,Nein',
    EMAILS,
  ],
  [
    'Teams in German',
    '1. Zusammenfassung\nBesprechungstitel\tVerhandeln\nTeilnehmer\t3\nStartzeit\t02.10.26, 09:00:04\nEndzeit\t02.10.26, 10:15:00\n\n2. Teilnehmer\nName\tErster Beitritt\tLetztes Verlassen\tE-Mail\tRolle\n$F $L\t02.10.26, 09:00:04\t02.10.26, 10:15:00\t$E\tReferent\n\n3. Aktivitäten in der Besprechung\nName\tBeitrittszeit\tDauer\tE-Mail\tRolle\n$F $L\t02.10.26, 09:00:04\t30 Min.\t$E\tReferent\n$F $L\t02.10.26, 09:40:04\t30 Min.\t$E\tReferent',
    EMAILS,
  ],
  [
    'an older Teams log',
    'Full Name\tUser Action\tTimestamp\n$F $L (Guest)\tJoined\t10/2/2026, 9:00:04 AM\n$F $L (Guest)\tLeft\t10/2/2026, 10:00:04 AM',
    NAMES,
  ],
  [
    'Webex',
    'Meeting Name\tMeeting Start Time\tDisplay Name\tFirst Name\tLast Name\tRole\tAttendee Email\tAttendance Duration\nBargaining Session\t2026-10-02 09:00:00\t$F $L\t$F\t$L\tattendee\t$E\t70 mins',
    EMAILS,
  ],
  [
    'Google Meet',
    'First name,Last name,Email,Duration,Time joined,Time exited\n$F,$L,$E,1 hr 10 min,9:00 AM,10:10 AM',
    EMAILS,
  ],
  [
    'Google Classroom in Spanish',
    'Apellidos,Nombre,Dirección de correo electrónico,Ensayo\nFecha,,,2 oct 2026\nPuntos,,,10\nPromedio de la clase,,,8\n$L,$F,$E,8',
    EMAILS,
  ],
  ['a register with dates', 'No.,Name,10/2/2026,10/9/2026\n$N,$F $L,x,x\n,Total,3,3', NAMES],
  [
    'a class in sections',
    `Section A\nName,Email\nMara Quill,${MQ}\n\nSection B\nName,Email\nTobin Fenwick,${TF}\nInes Ostrow,${IO}`,
    EMAILS,
  ],
  ['a French sheet', "N° étudiant;Nom de l'élève;Prénom de l'élève;Né(e) le;Courriel\n$I;$L;$F;02/10/2005;$E", ALL],
  ['an Italian sheet', 'Matricola;Cognome;Nome;Corso di studio\n$I;$L;$F;Economia Aziendale', IDS],
  ['a Polish sheet', 'Lp.;Nazwisko;Imię;Nr albumu;Adres e-mail\n$N;$L;$F;$I;$E', ALL],
  ['a Turkish sheet', 'Sıra;Öğrenci No;Adı;Soyadı\n$N;$I;$F;$L', IDS],
  ['a Swedish sheet', 'För- och efternamn;E-post\n$F $L;$E', EMAILS],
  ['headings in no language that we know', 'Namba,Jina kamili,Barua pepe,Alama\n$I,$F $L,$E,8$N', ALL],
  ['unknown headings over halves', 'Cyfenw,Enw cyntaf,E-bost\n$L,$F,$E', EMAILS],
  ['one unknown half', 'Vorname;Geschlechtsname;Note\n$F;$L;2,$N', NAMES],
  ['an unknown heading over names', 'Wanafunzi\n$F $L', NAMES],
  ['unknown headings over marks', 'Jina,Alama\n$F $L,8$N', NAMES],
  ['no headings', '$I,$L,$F,$E,9$N', ALL],
  ['no headings, and a separator at the end', '$I,$L,$F,$E,', ALL],
  ['no headings, under a title', 'Negotiation 2026\n$N\t$F $L\t$E\tStudent', EMAILS],
  [
    'a To line with tags',
    `To: Quill, Mara (Student) <${MQ}>; 'Tobin Fenwick' <${TF}>; Ines Ostrow [Finance] <${IO}>`,
    EMAILS,
  ],
  [
    'an address given as its own name',
    `'${MQ}' <${MQ}>; Tobin Fenwick <${TF}>, ${IO} <${IO}>`,
    [`||${MQ}`, `Tobin Fenwick||${TF}`, `||${IO}`],
  ],
  [
    'two surnames',
    'Matrícula,Apellido paterno,Apellido materno,Nombre(s)\nA0100201,Prueba,Ejemplo,José María\nA0100202,Muestra,Modelo,Ana',
    ['José María Prueba Ejemplo|A0100201|', 'Ana Muestra Modelo|A0100202|'],
  ],
  [
    'a Russian sheet',
    '№;Фамилия;Имя;Отчество;Группа\n1;Примеров;Иван;Ильич;ЭК-21\n2;Образцова;Ольга;Петровна;ЭК-21',
    ['Иван Примеров||', 'Ольга Образцова||'],
  ],
  [
    'a Chinese sheet',
    '序号,学号,姓名,性别,班级\n1,2026010101,王示例,男,经济1班\n2,2026010102,李样本,女,经济1班',
    ['王示例|2026010101|', '李样本|2026010102|'],
  ],
  [
    'a Japanese sheet with readings',
    '学生番号,学生氏名,フリガナ,学年\n26A001,架空　花子,カクウ　ハナコ,1\n26A002,見本　太郎,ミホン　タロウ,1',
    ['架空 花子|26A001|', '見本 太郎|26A002|'],
  ],
  [
    'a Korean sheet',
    '번호,학과,학번,성명\n1,경제학과,20260001,김예시\n2,경제학과,20260002,이견본',
    ['김예시|20260001|', '이견본|20260002|'],
  ],
  [
    'a Vietnamese sheet',
    'STT,Mã SV,Họ đệm,Tên\n1,B26DC001,Nguyễn Văn,Nam\n2,B26DC002,Trần Thị,Mai',
    ['Nam Nguyễn Văn|B26DC001|', 'Mai Trần Thị|B26DC002|'],
  ],
  [
    'an Arabic sheet',
    'الرقم الجامعي,اسم الطالب\n4410001,سامي مثال\n4410002,ليلى نموذج',
    ['سامي مثال|4410001|', 'ليلى نموذج|4410002|'],
  ],
  ['people called Max and Min', 'First name,Last name,Mark\nMax,Muster,7\nMin,Park,8', ['Max Muster||', 'Min Park||']],
  [
    'a guest with one name',
    `Name,Email,Join time\nMara Quill,${MQ},9:00\nTobin Fenwick,${TF},9:01\nInes,,9:02`,
    [...EMAILS.slice(0, 2), 'Ines||'],
  ],
];

export const LAYOUTS = TEMPLATES.map(([name, template, want]) => ({ name, text: filled(template), want }));
