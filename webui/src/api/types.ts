// The only file that reads the generated schema. `npm run types` renews it.
import type { components } from './schema';

type Schemas = components['schemas'];

export type Schema<Name extends keyof Schemas> = Schemas[Name];

export type Site = Schemas['Site'];
export type Login = Schemas['SignedIn'];
export type User = Schemas['UserInfo'];
export type CodeSent = Schemas['CodeSent'];
export type OutboxRow = Schemas['OutboxRow'];
export type AdminInfo = Schemas['AuthInfo'];
export type Captcha = Schemas['Captcha'];
export type OwnLogin = Schemas['OwnLogin'];
export type ScanCode = Schemas['ScanCode'];
export type ScanOutcome = Schemas['ScanOutcome'];
export type ScanAsker = Schemas['ScanAsker'];
export type WeChatVisit = Schemas['WeChatVisit'];
export type WeChatLink = Schemas['WeChatLink'];

export type SiteSettings = Schemas['SiteForm'];
export type Menu = Schemas['MenuRow'];
export type MenuRoute = Schemas['MenuRoute'];
export type Dictionary = Schemas['DictionaryRow'];
export type DictionaryEntry = Schemas['DictionaryEntryRow'];

export type Room = Schemas['Room'];
export type ListedRoom = Schemas['ListedRoom'];
export type RoomFilter = Schemas['RoomQuery'];
export type RoomDraft = Schemas['RoomForm'];
export type RoomChange = Schemas['RoomUpdate'];
export type Entry = Schemas['Entry'];
export type Role = Schemas['Role'];
export type Joiner = Schemas['Joiner'];
export type Attendance = Schemas['AttendanceRow'];
export type Sanction = Schemas['SanctionRow'];
export type SanctionKind = Schemas['SanctionKind'];
export type Question = Schemas['Question'];
export type Reaction = Schemas['Reaction'];
export type SignRound = Schemas['SignRound'];
export type SignRow = Schemas['SignRow'];
export type SignPlan = Schemas['SignPlan'];
export type UnansweredRow = Schemas['UnansweredRow'];
export type Absentee = Schemas['Absentee'];
export type Enrolment = Schemas['Enrolment'];
export type RealNameRow = Schemas['RealName'];
export type RosterClass = Schemas['RosterClass'];

export type Job = Schemas['Job'];
export type JobKind = Schemas['JobKind'];
export type JobItem = Schemas['JobItem'];
export type JobItemKind = Schemas['JobItemKind'];
export type JobItemForm = Schemas['JobItemForm'];
export type JobQuestion = Schemas['JobQuestion'];
export type JobAnswer = Schemas['JobAnswer'];
export type MarkedAnswer = Schemas['MarkedAnswer'];
export type JobView = Schemas['JobView'];
export type JobRound = Schemas['JobRound'];
export type CountedJobRound = Schemas['CountedJobRound'];
export type JobTally = Schemas['JobTally'];
export type JobResults = Schemas['JobResults'];
export type JobStanding = Schemas['JobStanding'];
export type JobSubmission = Schemas['JobSubmission'];
export type JobImport = Schemas['JobImport'];
export type OwnJobRound = Schemas['OwnJobRound'];
export type OwnJob = Schemas['OwnJob'];

export type Dashboard = Schemas['Dashboard'];
export type ClusterNode = Schemas['NodeRow'];
export type BroadcastRow = Schemas['BroadcastRow'];
export type OnlineLogin = Schemas['OnlineRow'];
export type LoggedAction = Schemas['ActionRow'];

export type Source = Schemas['Source'];
export type Stream = Schemas['StageStream'];
export type PublishAddress = Schemas['PublishAddress'];
export type PlayAddresses = Schemas['PlayAddresses'];
export type VideoStats = Schemas['VideoStats'];
export type StreamStats = VideoStats['streams'][number];
export type MixLayout = Schemas['Layout'];
export type Output = Schemas['Output'];
export type Guest = Schemas['Guest'];
export type Hands = Schemas['Hands'];

export type UploadedVideo = Schemas['Upload'];
export type VideoUsage = Schemas['VideoUsage'];
export type Recording = Schemas['Recording'];
export type ReplayRow = Schemas['ReplayRow'];
export type ReplayFilter = Schemas['ReplayQuery'];
export type ReplayLine = Extract<Schemas['ReplayMessage'], { type: 'chat' }>;

export type Device = Schemas['Device'];
export type IssuedDevice = Schemas['DeviceCredentials'];
export type LabValue = Schemas['LatestValue'];

export type MqttAccess = Schemas['MqttToken'];
export type Command = Schemas['Command'];
export type ClientMessage = Schemas['ClientMessage'];
export type ServerMessage = Schemas['ServerMessage'];
export type Ack = Extract<ServerMessage, { type: 'ack' }>;
export type ErrorReply = Extract<ServerMessage, { type: 'error' }>;
export type RoomEvent = Schemas['Event'];
export type ChatEvent = Extract<RoomEvent, { type: 'chat' }>;
export type Speaker = Schemas['Speaker'];
export type Notice = Schemas['Notice'];
export type Snapshot = Schemas['Snapshot'];

export type Subject = Schemas['Subject'];
export type ChatRules = Schemas['ChatRules'];
export type RoomWords = Schemas['RoomWords'];
export type PinnedNotice = Schemas['PinnedNotice'];
export type HeldMessage = Schemas['HeldMessage'];
export type OwnHeld = Schemas['OwnHeld'];
export type Whisper = Schemas['Whisper'];
export type WhisperThread = Schemas['WhisperThreadRow'];
export type ReportedMessage = Schemas['ReportedMessage'];
export type ModerationEntry = Schemas['ModerationEntry'];

export type RosterPreview = Schemas['RosterPreview'];
export type RosterImport = Schemas['RosterImport'];
export type DatabaseActivity = Schemas['DatabaseActivity'];
export type DatabaseSpace = Schemas['DatabaseSpace'];

export type UserRow = Schemas['UserRow'];
export type AddedUser = Schemas['AddedUser'];
export type SchoolClass = Schemas['SchoolClass'];
export type RoleRow = Schemas['RoleRow'];
export type RoleGrant = Schemas['RoleGrant'];

export type FileRow = Schemas['FileRow'];
export type PageRoute = Schemas['PageRoute'];
export type PagesDeployed = Schemas['PagesDeployed'];
export type PageFound = Schemas['PageFound'];
export type BackupState = Schemas['BackupState'];
export type BackupLink = Schemas['BackupLink'];
export type StagedRestore = Schemas['StagedRestore'];

export type RoomFile = Schemas['RoomFile'];
export type ShelfView = Schemas['ShelfView'];
export type Album = Schemas['Album'];
export type ClassReport = Schemas['ClassReport'];
export type ReportPerson = Schemas['ReportPerson'];
export type ReportBroadcast = Schemas['ReportBroadcast'];

export type BoardPage = Schemas['BoardPage'];
export type BoardInk = Schemas['BoardInk'];
export type BoardMark = Schemas['BoardMark'];
export type BoardStep = Schemas['BoardStep'];
export type BoardTrail = Schemas['BoardTrail'];
export type BoardView = Schemas['BoardView'];
export type PenHolder = Schemas['PenHolder'];
export type ReplayStep = Schemas['ReplayStep'];
