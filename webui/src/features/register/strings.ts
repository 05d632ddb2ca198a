import { defineStrings } from '@/i18n/defineStrings';

export const { t, useT } = defineStrings('register', {
  mobile: ['手机号', 'Mobile number'],
  mobileWrong: ['请输入正确的手机号', 'Enter a mainland mobile number.'],
  code: ['验证码', 'Code'],
  codeWrong: ['验证码格式不正确，应为 6 位数字', 'A code is six digits.'],
  send: ['获取验证码', 'Get a code'],
  resendIn: ['{{seconds}} 秒后重发', 'Again in {{seconds}} s'],
  sentBySms: [
    '验证码已发送至 {{mobile}}，{{minutes}} 分钟内有效。',
    'A code was sent to {{mobile}}. It is good for {{minutes}} minutes.',
  ],
  sentByHand: [
    '验证码已生成，{{minutes}} 分钟内有效。请向学校管理员索取。',
    'Your code is ready, and good for {{minutes}} minutes. Ask the school’s administrator for it.',
  ],
  byHand: [
    '本站不发送短信：获取验证码后，请向学校管理员索取。',
    'This site sends no SMS. Get a code here, then ask the school’s administrator for it.',
  ],
  supportPhone: ['联系电话：{{phone}}', 'Phone: {{phone}}'],
  password: ['密码', 'Password'],
  newPassword: ['新密码', 'New password'],
  oldPassword: ['当前密码', 'Current password'],
  oldPasswordMissing: ['请输入当前密码', 'Enter your current password.'],
  repassword: ['确认密码', 'Password again'],
  firstRule: ['6-12 位，区分大小写，不能包含空格', '6 to 12 characters, case sensitive, no spaces'],
  laterRule: [
    '密码长度应大于 6 位且小于 30 位，不能包含空格',
    'More than 6 and fewer than 30 characters, no spaces',
  ],
  passwordsDiffer: ['两次输入的密码不一致', 'The two passwords differ.'],

  registerTitle: ['注册账号', 'Create an account'],
  registerLead: ['注册后即可观看直播、参与课堂互动。', 'Register to watch classes and take part.'],
  register: ['注册', 'Register'],
  registered: ['注册成功！', 'You are registered!'],
  haveAccount: ['已有账号？去登录', 'Already registered? Sign in'],
  closed: ['本站暂未开放注册', 'Registration is closed'],
  closedHint: ['请向学校领取账号。', 'Ask the school for an account.'],
  accept: ['我已阅读并同意', 'I accept the'],
  agreementLink: ['《用户协议》', 'user agreement'],
  agreement: ['用户协议', 'User agreement'],
  agreementMissing: ['请先阅读并同意用户协议', 'Accept the user agreement first.'],
  agree: ['同意', 'Accept'],
  close: ['关闭', 'Close'],
  defaultAgreement: [
    '一、账号仅供本人使用，请妥善保管密码和验证码。\n\n二、本站保存您的手机号、登录的设备和网络地址，以及在课堂中的发言、签到和出勤记录，教师和管理员可按各自的权限查看。课堂可能被录制，连麦时的声音和画面也在其中。\n\n三、请勿发布违法、侵权或伤害他人的内容，未经允许请勿传播课程内容。违反者可能被禁言、移出课堂或停用账号。\n\n四、未成年人请在监护人同意后注册。如需更正信息或注销账号，请联系学校管理员。',
    '1. Your account is for you alone. Keep your password and codes to yourself.\n\n2. This site keeps your mobile number, the devices and addresses that you sign in from, and your messages, sign-ins and attendance in class. Teachers and administrators see what their roles allow. A class may be recorded, with your voice and picture if you go on stage.\n\n3. Post nothing that is unlawful, that infringes rights or that hurts others, and do not pass on lessons without leave. If you do, you may be muted, put out of class or have your account disabled.\n\n4. A minor needs a guardian’s consent to register. To correct your details or close your account, ask the school’s administrator.',
  ],

  resetTitle: ['重置密码', 'Reset your password'],
  resetLead: [
    '账号没有绑定手机号？请联系学校管理员重置。',
    'No mobile number on your account? Ask the school’s administrator to reset it.',
  ],
  reset: ['重置密码', 'Reset password'],
  wasReset: ['密码已重置，请用新密码登录', 'Your password is reset. Sign in with the new one.'],
  backToLogin: ['返回登录', 'Back to sign in'],

  changeLead: [
    '修改后，其他设备上的登录会立即失效。',
    'Your other devices are signed out as soon as you change it.',
  ],
  change: ['修改密码', 'Change password'],
  changed: ['密码已修改', 'Password changed'],
  mobileIs: ['当前手机号：{{mobile}}', 'Your number is {{mobile}}.'],
  noMobile: [
    '尚未绑定手机号。绑定后可用它登录和重置密码。',
    'You have no number yet. With one, you can sign in by it and reset your password.',
  ],
  newMobile: ['新手机号', 'New mobile number'],
  loginPassword: ['登录密码', 'Your password'],
  bind: ['绑定手机号', 'Add this number'],
  rebind: ['更换手机号', 'Change number'],
  bound: ['手机号已绑定', 'Number saved'],
});
